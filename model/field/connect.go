package field

import (
	"fmt"
	"slices"
)

// plasticPart ends the label of the element that has a plastic connection's weights.
const plasticPart = " (weights)"

// addConnection makes a chain of elements, the last of which has the connection's name.
func (c *compiler) addConnection(k Connection) {
	over, target, label := c.source("from", k.From), c.field("to", k.To), k.From
	if _, taken := c.sources[k.Name]; taken {
		c.refuse("name", "a field, stimulus or trace is already called %.80q", k.Name)
	}
	switch {
	case k.Learning > 0:
		label, over = c.plastic(k, target), target
	case k.Gate != "":
		label = c.add(k.Name+" (gated)", "PointwiseProduct", []Parameter{over.size()}, label, c.gate(k, over))
	}
	if k.Reference != "" {
		label, over = c.relate(k, label, over, target), target
	}
	shared := slices.DeleteFunc(slices.Clone(target), func(d Dimension) bool { return !slices.Contains(over, d) })
	label = c.reduce(k.Name, label, over, shared)
	if len(k.Shift) > 0 {
		shift := c.perDimension("shift", each(k.Shift, func(sites int) float64 { return float64(sites) }), shared)
		label = c.add(k.Name+" (shifted)", "Shift", []Parameter{shared.size(), set("shift", shift...), set("circular", shared.rings()...)}, label)
	}
	c.expand(k.Name, c.convolve(k, label, shared), shared, target)
	c.elements[len(c.elements)-1].Label = k.Name
	c.feed(k.To, k.Name)
}

func (c *compiler) plastic(k Connection, target layout) string {
	if k.Gate == "" {
		k.Gate = c.add(k.Name+" (always)", "BoostStimulus", []Parameter{set("amplitude", 1)})
	} else if len(c.source("gate", k.Gate)) > 0 {
		c.refuse("gate", "learning is gated by a node or a boost, but %.80q has dimensions", k.Gate)
	}
	return c.add(k.Name+plasticPart, "Hebbian", []Parameter{target.size(), set("tau", k.Learning)}, k.From, k.To, k.Gate)
}

// gate lays a gate's output out as the source is.
func (c *compiler) gate(k Connection, over layout) string {
	gate := c.source("gate", k.Gate)
	within := slices.DeleteFunc(slices.Clone(over), func(d Dimension) bool { return !slices.Contains(gate, d) })
	if len(within) < len(gate) {
		c.refuse("gate", "%.80q has a dimension that %.80q lacks", k.Gate, k.From)
	}
	return c.expand(k.Name+" (gate)", c.reduce(k.Name+" (gate)", k.Gate, gate, within), within, over)
}

// relate goes from places to offsets, or back.
func (c *compiler) relate(k Connection, label string, over, target layout) string {
	places, offsets := c.source("reference", k.Reference), target
	if !slices.Equal(over, places) {
		offsets = over
	}
	isOffsets := slices.EqualFunc(places, offsets, func(place, offset Dimension) bool { return offset.Sites == 2*place.Sites-1 && !place.Ring })
	if !isOffsets || !slices.Equal(over, places) && !slices.Equal(target, places) {
		c.refuse("reference", "one of the source and the target needs the dimensions of %.80q, which are no rings, and the other 2n - 1 sites for each n of them", k.Reference)
	}
	return c.add(k.Name+" (related)", "Correlation", []Parameter{target.size()}, label, k.Reference)
}

// reduce sums over all but the kept dimensions, and puts those in their order.
func (c *compiler) reduce(name, label string, over, kept layout) string {
	switch {
	case slices.Equal(over, kept):
		return label
	case len(over) == 2 && len(kept) == 2:
		return c.add(name+" (turned)", "Transpose", []Parameter{kept.size()}, label)
	}
	var summed []float64
	var left layout
	for d, dimension := range over {
		if slices.Contains(kept, dimension) {
			left = append(left, dimension)
		} else {
			summed = append(summed, float64(d+1+max(0, 2-len(over)))) // a lone dimension is the second, of a row
		}
	}
	if summed == nil {
		summed = []float64{maxDimensions + 1}
	}
	order := []float64{1, 2}
	if len(kept) > 1 {
		order = each(kept, func(d Dimension) float64 { return float64(slices.Index(left, d) + 1) })
	}
	return c.add(name+" (summed)", "SumDimension", []Parameter{kept.size(), set("sumDimensions", summed...), set("dimensionOrder", order...)}, label)
}

func (c *compiler) convolve(k Connection, label string, over layout) string {
	width, inhibitionWidth := c.perDimension("width", k.Width, over), c.perDimension("inhibition_width", k.InhibitionWidth, over)
	switch name := k.Name + " (weighted)"; {
	case len(over) == 0:
		return c.add(name, "ScaleInput", []Parameter{over.size(), set("amplitude", k.Strength-k.Inhibition+k.Global)}, label)
	case k.Global == 0 && slices.Max(slices.Concat(width, inhibitionWidth)) == 0:
		return c.add(name, "ScaleInput", []Parameter{over.size(), set("amplitude", k.Strength-k.Inhibition)}, label)
	default:
		return c.add(name, fmt.Sprintf("LateralInteractions%dD", len(over)), slices.Concat(
			[]Parameter{over.size(), set("amplitudeExc", k.Strength), set("amplitudeInh", k.Inhibition), set("amplitudeGlobal", k.Global)},
			alongEach("sigmaExc", width), alongEach("sigmaInh", inhibitionWidth), alongEach("circular", over.rings())), label)
	}
}

// expand makes a pattern broadcast along the target's other dimensions.
func (c *compiler) expand(name, label string, over, target layout) string {
	switch {
	case len(over) == 0 || len(over) == len(target):
		return label
	case len(target) == 2:
		return c.add(name+" (repeated)", "ExpandDimension2D", []Parameter{target.size(), set("expandDimension", float64(2-slices.Index(target, over[0])))}, label)
	}
	size := target.size()
	for d, dimension := range target {
		if !slices.Contains(over, dimension) {
			size.Value[d] = 1
		}
	}
	return c.add(name+" (repeated)", "Reshape", []Parameter{size}, label)
}
