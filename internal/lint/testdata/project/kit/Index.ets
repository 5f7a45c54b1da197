export const title: Resource = $r('app.string.title') // ok unknown-resource
export const lost: Resource = $r('app.string.lost') // want unknown-resource
