package rig

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"
	"net"
	"slices"

	"mig/internal/rig/phone"
)

const (
	adbVersion = 0x01000001
	maxPayload = 256 << 10
	adbBanner  = "device::ro.product.name=sim;ro.product.model=Simulated;ro.product.device=sim;features=shell_v2,cmd"
)

var little = binary.LittleEndian

// A message is the unit of the protocol between adb's server and a device.
type message struct {
	command    string
	arg0, arg1 uint32
	payload    []byte
}

func readMessage(from io.Reader) (message, error) {
	var header [24]byte
	if _, err := io.ReadFull(from, header[:]); err != nil {
		return message{}, err
	}
	m := message{string(header[:4]), little.Uint32(header[4:]), little.Uint32(header[8:]), make([]byte, min(little.Uint32(header[12:]), maxPayload))}
	_, err := io.ReadFull(from, m.payload)
	return m, err
}

// send writes the message at once, so that streams do not interleave.
func (m message) send(to net.Conn) {
	var sum uint32
	for _, b := range m.payload {
		sum += uint32(b)
	}
	command := little.Uint32([]byte(m.command))
	header, _ := binary.Append(nil, little, []uint32{command, m.arg0, m.arg1, uint32(len(m.payload)), sum, ^command})
	_, _ = to.Write(append(header, m.payload...)) // the reading side notices a broken connection
}

// serveAdb speaks the device's side of the protocol for a simulated phone.
func serveAdb(ctx context.Context, p *phone.Phone, conn net.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	p.OnUnplug(func() { conn.Close() })
	streams := map[uint32]*stream{}
	for opened := uint32(1); ; {
		m, err := readMessage(conn)
		trouble, s := p.Trouble(), streams[m.arg1]
		switch {
		case err != nil, trouble == phone.Unplug, trouble == phone.Offline:
			return
		case trouble == phone.Unauthorized && (m.command == "CNXN" || m.command == "AUTH" && m.arg0 == 2):
			message{"AUTH", 1, 0, make([]byte, 20)}.send(conn) // a new token refuses the last signature
		case trouble != "":
		case m.command == "CNXN":
			message{"CNXN", adbVersion, maxPayload, []byte(adbBanner)}.send(conn)
		case m.command == "OPEN":
			s = &stream{conn: conn, local: opened, remote: m.arg0, incoming: make(chan []byte, 1), acknowledged: make(chan struct{}, 1)}
			s.ctx, s.cancel = context.WithCancel(ctx)
			streams[opened] = s
			opened++
			go s.serve(p, string(bytes.TrimSuffix(m.payload, []byte{0})))
		case s == nil:
		case m.command == "OKAY":
			s.acknowledged <- struct{}{}
		case m.command == "WRTE":
			s.incoming <- m.payload // the next one waits for this one's OKAY
		case m.command == "CLSE":
			s.cancel()
			delete(streams, m.arg1)
		}
	}
}

// A stream is one service that the host opened.
type stream struct {
	ctx           context.Context
	cancel        context.CancelFunc
	conn          net.Conn
	local, remote uint32
	incoming      chan []byte
	acknowledged  chan struct{}
	unread        []byte
}

func (s *stream) send(command string, payload []byte) {
	message{command, s.local, s.remote, payload}.send(s.conn)
}

func (s *stream) Read(into []byte) (int, error) {
	if len(s.unread) == 0 {
		select {
		case s.unread = <-s.incoming:
			s.send("OKAY", nil)
		case <-s.ctx.Done():
			return 0, io.EOF
		}
	}
	n := copy(into, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}

func (s *stream) Write(content []byte) (int, error) {
	for chunk := range slices.Chunk(content, maxPayload) {
		s.send("WRTE", chunk)
		select {
		case <-s.acknowledged:
		case <-s.ctx.Done():
			return 0, io.ErrClosedPipe
		}
	}
	return len(content), nil
}
