package diff

import "image"

// A blob is a connected patch of a stencil.
type blob struct {
	image.Rectangle
	peak uint8
}

// blobs returns the patches whose levels pass the threshold, from top to bottom.
func (st stencil) blobs(threshold uint8) (found []blob) {
	type run struct{ from, to, id int }
	var (
		patches        []blob
		owner          []int // the earlier patch that this one was joined to, or itself
		above, current []run
	)
	root := func(id int) int {
		for owner[id] != id {
			owner[id] = owner[owner[id]]
			id = owner[id]
		}
		return id
	}
	for y := st.Min.Y; y < st.Max.Y; y++ {
		row, touching := st.row(y), above
		for x := 0; x < len(row); x++ {
			if x = skipBlank(row, x); row[x] <= threshold {
				continue
			}
			from, peak := x, uint8(0)
			for ; x < len(row) && row[x] > threshold; x++ {
				peak = max(peak, row[x])
			}
			for len(touching) > 0 && touching[0].to < from {
				touching = touching[1:]
			}
			patch, id := blob{image.Rect(st.Min.X+from, y, st.Min.X+x, y+1), peak}, len(patches)
			for _, r := range touching {
				if r.from > x {
					break
				}
				other := root(r.id)
				patch = blob{patch.Union(patches[other].Rectangle), max(patch.peak, patches[other].peak)}
				if id < len(patches) {
					owner[max(id, other)] = min(id, other)
				}
				id = min(id, other)
			}
			if id == len(patches) {
				patches, owner = append(patches, patch), append(owner, id)
			}
			patches[id] = patch
			current = append(current, run{from, x, id})
		}
		above, current = current, above[:0]
	}
	for id, patch := range patches {
		if owner[id] == id {
			found = append(found, patch)
		}
	}
	return found
}
