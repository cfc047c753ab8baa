package experiment

import "github.com/lashley/lashley"

// A Solo is the first network of a plan, for a caller that takes it through its
// protocol by hand. Trained and then tested, it gives the rows that a run would.
type Solo struct {
	Network  any
	Protocol lashley.Protocol[any]
	// Job lacks only Report.
	Job lashley.Job
}

// Solo builds or loads the network of the plan's first condition and seed.
func (p *Plan) Solo() (solo *Solo, err error) {
	j := p.job(0, nil)
	s := j.training
	solo = &Solo{Protocol: s.protocol, Job: j.link(s, nil)}
	if j.start != nil {
		solo.Network, _, err = j.load(j.seed)
	} else {
		solo.Network, err = j.model.New(s.params, s.space, j.seed)
	}
	return solo, err
}
