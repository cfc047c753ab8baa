package jobs

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/lashley/lashley/internal/io/files"
)

// A journal holds results of one stage. One process creates it and only ever
// appends to it, so writers need no lock, even on a network's file system. After
// a line that says whose it is come records:
//
//	CRC-32 of the rest | job | length | result      (three 32-bit numbers, low byte first)
//
// A kill or a full disk can only tear the last record, whose job is then redone.
const (
	journalSuffix = ".journal"
	headBytes     = 12
	// syncEvery bounds what a power cut loses, without a wait after every short job.
	syncEvery = 2 * time.Second
)

func record(job int, result []byte) []byte {
	r := make([]byte, headBytes, headBytes+len(result))
	binary.LittleEndian.PutUint32(r[4:], uint32(job))
	binary.LittleEndian.PutUint32(r[8:], uint32(len(result)))
	r = append(r, result...)
	binary.LittleEndian.PutUint32(r, crc32.ChecksumIEEE(r[4:]))
	return r
}

var errTorn = errors.New("a record is cut short or altered")

// readRecord reads the next record into result, which grows only as its bytes come.
func readRecord(r io.Reader, result *bytes.Buffer) (job int, err error) {
	var head [headBytes]byte
	result.Reset()
	_, err = io.ReadFull(r, head[:])
	if err == nil {
		const trusted = 1 << 20 // of a length that may be corrupt
		length := int64(binary.LittleEndian.Uint32(head[8:]))
		result.Grow(int(min(length, trusted)) + bytes.MinRead)
		_, err = io.CopyN(result, r, length)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
		return 0, err
	case err != nil || crc32.Update(crc32.ChecksumIEEE(head[4:]), crc32.IEEETable, result.Bytes()) != binary.LittleEndian.Uint32(head[:]):
		return 0, errTorn
	}
	return int(binary.LittleEndian.Uint32(head[4:])), nil
}

// A place is where a job's record lies: its journal's number, above its offset.
// It is 0 for a job that is not done, since no record starts a file.
type place uint64

const offsetBits = 42

// Results are those of one stage. They stay on disk, at 8 bytes of memory each.
type Results struct {
	stageSize
	dir, heading string
	places       []place
	done         int
	journals     []string
	scanned      map[string]place // how far, by path
	// found, unless nil, is shown each result as it is first found.
	found func(result []byte)

	mutex sync.Mutex
	open  *os.File // the journal read last
}

func newResults(dir string, s state, stage stageSize) *Results {
	return &Results{
		stageSize: stage, dir: dir, places: make([]place, stage.Jobs), scanned: map[string]place{},
		heading: fmt.Sprintf("lashley journal %d %s %s %s\n", Format, s.Identity, s.Build, stage.Name),
	}
}

// Len is the number of jobs.
func (r *Results) Len() int { return r.Jobs }

func (r *Results) has(job int) bool { return r.places[job] != 0 }

// refresh takes in what has been written since it was last called, to the
// journals of all writers whose names start alike.
func (r *Results) refresh(writer string) error {
	for _, path := range filesIn(filepath.Join(r.dir, scratchFolder), journalSuffix) {
		if !strings.HasPrefix(filepath.Base(path), r.Name+"."+writer) {
			continue
		}
		if err := r.scan(path); err != nil && !errors.Is(err, fs.ErrNotExist) { // the work may finish as we look
			return err
		}
	}
	return nil
}

func (r *Results) scan(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	at, known := r.scanned[path]
	if !known {
		heading := make([]byte, len(r.heading))
		if n, _ := io.ReadFull(file, heading); string(heading[:n]) != r.heading {
			return nil // not yet begun, or another run's
		}
		at, r.journals = place(len(r.journals))<<offsetBits|place(len(heading)), append(r.journals, path)
	}
	rest := bufio.NewReader(at.in(file))
	var result bytes.Buffer
	for {
		job, err := readRecord(rest, &result)
		if err != nil || job >= r.Jobs {
			r.scanned[path] = at
			if errors.Is(err, errTorn) {
				return nil
			}
			return err
		}
		if !r.has(job) {
			r.places[job] = at
			r.done++
			if r.found != nil {
				r.found(result.Bytes())
			}
		}
		at += place(headBytes + result.Len())
	}
}

func (p place) in(journal *os.File) io.Reader {
	offset := int64(p & (1<<offsetBits - 1))
	return io.NewSectionReader(journal, offset, math.MaxInt64-offset)
}

// Get returns a job's result. Many goroutines may call it at once.
func (r *Results) Get(job int) (_ []byte, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	at := r.places[job]
	if path := r.journals[at>>offsetBits]; r.open == nil || r.open.Name() != path {
		r.close()
		r.open, err = os.Open(path)
		if err != nil {
			return nil, err
		}
	}
	var result bytes.Buffer
	if _, err := readRecord(at.in(r.open), &result); err != nil {
		return nil, fmt.Errorf("%s: %w", r.open.Name(), err)
	}
	return result.Bytes(), nil
}

func (r *Results) close() {
	if r.open != nil {
		_ = r.open.Close() // it was only read
		r.open = nil
	}
}

// A writer appends to a new journal.
type writer struct {
	file   *os.File
	synced time.Time
	err    error // nothing may follow a torn record
}

func (r *Results) newWriter(name string) (*writer, error) {
	folder := filepath.Join(r.dir, scratchFolder)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	file, err := os.Create(filepath.Join(folder, r.Name+"."+name+rand.Text()+journalSuffix))
	if err != nil {
		return nil, err
	}
	if _, err := file.WriteString(r.heading); err != nil {
		return nil, cmp.Or(err, file.Close())
	}
	return &writer{file: file, synced: time.Now()}, nil
}

func (w *writer) put(job int, result []byte) error {
	if uint64(len(result)) > math.MaxUint32 {
		return fmt.Errorf("the result of job %d is larger than the limit of 4 GiB", job)
	}
	if w.err == nil {
		_, w.err = w.file.Write(record(job, result))
	}
	if w.err == nil && time.Since(w.synced) > syncEvery {
		w.err = files.Sync(w.file)
		w.synced = time.Now()
	}
	return w.err
}

func (w *writer) close() error { return cmp.Or(files.Sync(w.file), w.file.Close()) }
