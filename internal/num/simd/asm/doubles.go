package asm

// Words is the length of a vector, in 32-bit words.
func (k *Kernel) Words() int { return k.isa.lanes() }

// MultiplyBy multiplies a product by a in place, as a loop needs.
func (k *Kernel) MultiplyBy(product, a Vec) { k.next().floatOp(k, multiply, product, product, a) }
