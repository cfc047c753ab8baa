# These equations leave out the unit that doubles an item, so no item may follow itself.
requires: sum_others(same * (other(position) == position - 1)) == 0
competing: first
values:
  fast: exp(-decay * (recall_onset - onset))
  shared_context: max(1 - abs(position - output) / window, 0) + group_weight * grouped * (place == at(place, output))
  cued: primacy ^ (position - 1) * shared_context * (fast * trace + slow_rate)
  # An item has one unit, which takes the input of its best occurrence.
  by_context: first * max_others(same * other(cued)) * (1 - suppressed)
  # The item that context favours passes through its phonemes and back.
  picked: argmax(by_context)
  by_phonemes: sum_others(similarity * other(picked)) * (at(fast, max_others(same * other(position))) * trace + familiarity)
state:
  suppressed: 0
  trace: 1
activation: by_context + feedback * (max(by_context) > 0) * by_phonemes * (1 - suppressed)
after_response:
  suppressed: chosen ? suppression : persistence * suppressed
  trace: trace * exp(-decay * (sum(chosen * duration) + pause))
choice: argmax
