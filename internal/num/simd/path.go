// Package simd chooses the vector instructions that kernels run on, and holds
// the data layouts that kernels share. Package asm writes the kernels.
//
// Every path gives the same bits. To keep that so, a kernel's scalar twin must
// round each product (float32(a*b) + c) or else call [AddProduct], and add across
// units as [Sum] does.
package simd

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sys/cpu"

	"github.com/lashley/lashley"
)

// A Path is a set of instructions.
type Path string

// The paths, by the names that LASHLEY_SIMD takes.
const (
	Scalar Path = "scalar"
	AVX2   Path = "avx2"
	AVX512 Path = "avx512"
	NEON   Path = "neon"
)

// Variable is the environment variable that forces a path.
const Variable = "LASHLEY_SIMD"

// Available lists the paths that this processor can run, the best one last.
func Available() []Path {
	paths := []Path{Scalar}
	switch {
	case runtime.GOARCH == "arm64":
		paths = append(paths, NEON)
	case runtime.GOARCH == "amd64" && cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasFMA:
		paths = append(paths, AVX2)
		if cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL {
			paths = append(paths, AVX512)
		}
	}
	return paths
}

// Choose returns the path that LASHLEY_SIMD names, or else the best one.
func Choose() (Path, error) {
	paths := Available()
	forced := Path(strings.ToLower(strings.TrimSpace(os.Getenv(Variable))))
	if forced == "" {
		return paths[len(paths)-1], nil
	}
	if !slices.Contains(paths, forced) {
		return "", &lashley.InputError{File: Variable, Problem: fmt.Sprintf("this processor has no path %q; it has %v", forced, paths)}
	}
	return forced, nil
}

// KernelsOf returns a package's vector kernels for a path, or else its scalar ones.
func KernelsOf[Kernels any](path Path, vector map[Path]Kernels, scalar Kernels) Kernels {
	kernels, isVector := vector[path]
	if !isVector {
		return scalar
	}
	return kernels
}
