package action

import "github.com/lashley/lashley/internal/num/simd"

//go:generate go run ./internal/vectorise

// kernels is the elementwise loops, on one path. The scalar ones define the
// results; internal/vectorise repeats their arithmetic on vectors.
type kernels struct {
	deliver   func([]*delivery)
	integrate func([]*cells)
}

// A delivery adds gain * in to drive. The arrays come from [simd.Floats], as do those of cells.
type delivery struct {
	drive, gain, in []float32
	size            int // padded
}

// cells is one nucleus of every channel. The paper says only that its neurons are
// leaky integrators of a mean firing rate (section 4), so these equations are ours:
//
//	tau u' = -u + drive        rate = x² / (x² + knee²), where x = max(u - threshold, 0)
//
// After each step the drive returns to its tonic level.
type cells struct {
	potential, rate, drive, tonic []float32
	// alive is 1, or 0 for a cell that is silenced or absent.
	alive []float32
	size  int // padded
	// stepSize is the time step over tau, and half the knee squared.
	stepSize, half float32
}

// threshold keeps a cell at rest exactly silent.
const threshold = 0.05

func (c *cells) rateAt(u float32) float32 {
	x := max(u-threshold, 0)
	square := float32(x * x)
	return square / (square + c.half)
}

func deliver(all []*delivery) {
	for _, d := range all {
		for i, x := range d.in[:d.size] {
			d.drive[:d.size][i] += float32(d.gain[:d.size][i] * x)
		}
	}
}

func integrate(all []*cells) {
	for _, c := range all {
		for i, u := range c.potential {
			c.potential[i] = simd.Flush(u + float32(c.stepSize*(c.drive[i]-u)))
			c.rate[i], c.drive[i] = c.rateAt(c.potential[i])*c.alive[i], c.tonic[i]
		}
	}
}

func chooseKernels() (kernels, error) {
	path, err := simd.Choose()
	return simd.KernelsOf(path, vectorKernels, kernels{deliver, integrate}), err
}
