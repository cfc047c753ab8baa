package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"github.com/lashley/lashley/bench/internal/timing"
)

const rounds = 9

// againstRelease has both programs run the release's own file of the study, so that their settings are equal.
func againstRelease(present, dir string, targets *timing.Targets) error {
	released, source, err := timing.BuildRelease(dir)
	if err != nil {
		return err
	}
	file := filepath.Join(source, "catalog", "experiments", "coffee-tea.yaml")
	var seconds [2]timing.Times
	var errorRates [2]float64
	for round := range rounds {
		for i, program := range []string{released, present} {
			out := filepath.Join(dir, "round"+strconv.Itoa(round)+filepath.Base(program))
			cost, err := timing.Command(program, "run", file, "--out", out)
			if err != nil {
				return err
			}
			seconds[i] = append(seconds[i], cost.Seconds)
			errorRates[i], err = meanOf(filepath.Join(out, "results.csv"), "normalized_error")
			if err != nil {
				return err
			}
		}
	}
	fmt.Printf("The study of release 0.1.0, CPU seconds: then %.1f, now %.1f\n", seconds[0].Median(), seconds[1].Median())
	// The programs round otherwise, so single networks part ways as they learn.
	targets.AtMost("difference in the mean error, to show the same work", math.Abs(errorRates[0]-errorRates[1]), 0.005)
	targets.AtLeast("speed over 0.1.0", seconds[0].Over(seconds[1]), 2)
	return nil
}

// meanOf returns the mean of one measure, over all the conditions and seeds in a file of results.
func meanOf(file, measure string) (float64, error) {
	results, err := os.Open(file)
	if err != nil {
		return 0, err
	}
	defer results.Close()
	rows, err := csv.NewReader(results).ReadAll()
	if err != nil {
		return 0, err
	}
	const measureColumn, valueColumn = 3, 5
	var sum, count float64
	for _, row := range rows {
		if row[measureColumn] != measure {
			continue
		}
		value, err := strconv.ParseFloat(row[valueColumn], 64)
		if err != nil {
			return 0, err
		}
		sum, count = sum+value, count+1
	}
	return sum / count, nil
}
