package grid

import "slices"

// Taps is a kernel along one dimension: out[i] is the sum, over d from -Left on,
// of Weights[Left+d] * in[i-d]. Neither arm may be longer than the dimension.
type Taps struct {
	Weights []float64
	Left    int
	// Ring says that the dimension wraps round. Otherwise all beyond it is zero.
	Ring bool
}

func (t Taps) right() int { return len(t.Weights) - 1 - t.Left }

// wrapped lays the taps round a ring.
func (t Taps) wrapped(period int) []float64 {
	ring := make([]float64, period)
	for i, weight := range t.Weights {
		ring[((i-t.Left)%period+period)%period] += weight
	}
	return ring
}

// Unrolled returns what the taps do among n neighbouring sites of a ring, which has period sites in all.
func (t Taps) Unrolled(n, period int) Taps {
	ring, unrolled := t.wrapped(period), Taps{Left: n - 1}
	for d := 1 - n; d < n; d++ {
		unrolled.Weights = append(unrolled.Weights, ring[(d+period)%period])
	}
	return unrolled
}

// A Separable is a kernel that is a product of taps along each dimension.
type Separable struct {
	Amplitude float64
	Along     []Taps
}

// blurs reports whether an output depends on more than one input.
func (k Separable) blurs() bool {
	return slices.ContainsFunc(k.Along, func(t Taps) bool {
		return len(slices.DeleteFunc(slices.Clone(t.Weights), func(weight float64) bool { return weight == 0 })) > 1
	})
}

// A Convolution adds a constant to the convolution of an array with some kernels.
type Convolution struct {
	Bias float64
	// Cost is a rough time for a run, in units of one multiply-add.
	Cost float64
	// IsTransformed says that it goes through a Hartley transform.
	IsTransformed bool
	steps         []func()
}

// Run computes the output.
func (c *Convolution) Run() {
	c.Bias += 0 // never -0, since the paths may differ in the sign of a zero until this is added
	for _, step := range c.steps {
		step()
	}
}

// Convolve binds out = Bias + the sum of each kernel's convolution with in.
// The arrays are distinct, and run through the last dimension of shape first.
// Narrow kernels are summed directly. Wide ones go through a Hartley transform, which in several dimensions needs them symmetric.
func (m *Machine) Convolve(out, in []float64, shape []int, kernels ...Separable) *Convolution {
	c := new(Convolution)
	kernels = slices.DeleteFunc(slices.Clone(kernels), func(k Separable) bool { return k.Amplitude == 0 })
	if len(kernels) == 0 {
		kernels = []Separable{{}}
	}
	c.Cost = directCost(shape, kernels)
	sizes, f := periods(shape, kernels), bestFolding(shape, kernels)
	switch {
	case !slices.ContainsFunc(kernels, Separable.blurs): // a shift stays exact
		c.addPasses(m, out, in, shape, kernels)
	case sizes != nil && transformCost(sizes) < c.Cost:
		c.Cost, c.IsTransformed = transformCost(sizes), true
		c.addTransforms(m, out, in, shape, sizes, kernels)
	case f != nil && f.cost() < c.Cost:
		c.Cost, c.IsTransformed = f.cost(), true
		c.addFolded(m, out, in, *f, kernels[0])
	default:
		c.addPasses(m, out, in, shape, kernels)
	}
	return c
}

// These times were measured, in units of one multiply-add. They choose the method, and
// so the rounding, which is why they must not depend on the processor.
const (
	// passOverhead is for a site in a pass, besides its taps.
	passOverhead = 20
	// transformTime is for a site in the two transforms along one dimension.
	transformTime = 75
	// stageTime is for a site in one stage of the two transforms of a folded line, and rowOverhead for each of its rows.
	stageTime   = 15
	rowOverhead = 400
)

func directCost(shape []int, kernels []Separable) float64 {
	perSite := 0
	for _, k := range kernels {
		dimensions, _ := k.spread()
		for _, d := range dimensions {
			perSite += passOverhead + min(len(k.Along[d].Weights), shape[d])
		}
	}
	return float64(perSite) * float64(product(shape))
}

func transformCost(periods []int) float64 {
	const lanes = block / 2
	sites := 0
	for _, period := range periods {
		columns := product(periods) / period
		sites += period * ((columns + lanes - 1) / lanes * lanes)
	}
	return transformTime * float64(sites)
}

func (f folding) cost() float64 {
	const lanes = block / 4
	columns := (f.columns + lanes - 1) / lanes * lanes
	filtered := (f.rows/2 + 1) * 4 * f.columns * columns
	return float64(filtered + f.rows*(rowOverhead+stageTime*columns*len(radices(f.rows))))
}

func product(sizes []int) int {
	n := 1
	for _, size := range sizes {
		n *= size
	}
	return n
}
