//go:build unix

package cli_test

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/lashley/lashley/catalog"
	"github.com/lashley/lashley/cli"
)

var kills = flag.Int("kills", 6, "moments at which to kill each command; .ci/run uses 100")

// childVariable makes the test binary act as the command. It holds the largest file that may be written, or 0.
const childVariable = "LASHLEY_TEST_CHILD"

func TestMain(m *testing.M) {
	if text, isChild := os.LookupEnv(childVariable); isChild {
		if size, _ := strconv.ParseUint(text, 10, 64); size > 0 {
			_ = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: size})
		}
		cli.Main(catalog.Standard())
	}
	os.Exit(m.Run())
}

func prepare(t *testing.T, command string, largestFile int) *exec.Cmd {
	t.Helper()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), program, strings.Fields(command)...)
	child.Env, child.Stderr = append(os.Environ(), fmt.Sprint(childVariable, "=", largestFile)), new(strings.Builder)
	return child
}

func start(t *testing.T, command string, largestFile int) *exec.Cmd {
	t.Helper()
	child := prepare(t, command, largestFile)
	err := child.Start()
	if err != nil {
		t.Fatal(err)
	}
	return child
}

// contents returns all the files of the folder d, and removes it.
func contents(t *testing.T) string {
	t.Helper()
	t.Chdir("d")
	all := snapshot(t)
	if t.Chdir(".."); os.RemoveAll("d") != nil {
		t.Fatal("cannot remove the folder")
	}
	return all
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it runs the same command many times")
	}
}

var resumable = []string{
	"run serial-recall --model houghton,cru --sweep noise=0.05,0.1 --seeds 6 --set lists=150 --save --record plan --out d",
	"fit" + exampleTrials + " --condition plain --model chain,primacy --starts 3 --out d",
}

func TestAKillAtAnyMomentLosesNothing(t *testing.T) {
	skipIfShort(t)
	inScratch(t)
	chance := rand.New(rand.NewPCG(1, 1))
	for _, command := range resumable {
		began := time.Now()
		if err := start(t, command, 0).Wait(); err != nil {
			t.Fatal(err)
		}
		whole, want, resumed := time.Since(began), contents(t), 0
		for kill := range *kills {
			child, delay := start(t, command, 0), time.Duration((float64(kill)+chance.Float64())/float64(*kills)*float64(whole))
			time.Sleep(delay)
			_ = child.Process.Signal([]os.Signal{os.Kill, os.Kill, os.Interrupt}[kill%3]) // it may have ended
			_ = child.Wait()
			if strings.Contains(succeed(t, command+" --jobs 3").errors, "Resuming") {
				resumed++
			}
			if contents(t) != want {
				t.Fatalf("%s: a kill after %v changed the folder", command, delay)
			}
		}
		t.Logf("%d of %d kills left finished jobs: %s", resumed, *kills, command)
	}
}

// The command timeout sends its signal twice, once to the program and once to its group.
func TestRepeatedSignalsLetTheCommandWindUp(t *testing.T) {
	inScratch(t)
	child := prepare(t, "serve --no-open --port 0", 0)
	out, err := child.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	err = child.Start()
	if err != nil {
		t.Fatal(err)
	}
	_, err = bufio.NewReader(out).ReadString('\n') // its address
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		for child.Process.Signal(os.Interrupt) == nil {
			runtime.Gosched()
		}
	}()
	_ = child.Wait()
	if !child.ProcessState.Exited() {
		t.Errorf("%v: %s", child.ProcessState, child.Stderr)
	}
}

// A limit on the size of files fails a write part way, as a full disk does.
func TestAFailedWriteLosesNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for the race detector")
	}
	skipIfShort(t)
	inScratch(t)
	for _, command := range resumable {
		succeed(t, command)
		want := contents(t)
		for _, size := range []int{100, 3000, 20_000, 50_000} {
			child := start(t, command, size)
			if _ = child.Wait(); child.ProcessState.ExitCode() != 1 || !strings.Contains(fmt.Sprint(child.Stderr), "cannot be written: file too large; raise the limit") {
				t.Errorf("%s, with %d bytes: %v: %s", command, size, child.ProcessState, child.Stderr)
			}
			if succeed(t, command); contents(t) != want {
				t.Errorf("%s: a failure at %d bytes changed the folder", command, size)
			}
		}
	}
}

func TestASecondProcessIsKeptOutAndCancelStopsTheFirst(t *testing.T) {
	inScratch(t)
	const command = "run serial-recall --model cru --seeds 100000 --jobs 1 --out d"
	child := start(t, command, 0)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		if out := call(t.Context(), catalog.Standard(), "status d").out; strings.Contains(out, "running\nnetworks") && !strings.Contains(out, ": 0 of") {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("no job was done:", out)
		}
	}
	if o := call(t.Context(), catalog.Standard(), command); o.status != 2 || !strings.Contains(o.errors, "another process") {
		t.Errorf("%+v", o)
	}
	if out := succeed(t, "cancel d").out; !strings.Contains(out, "stopped") || strings.Contains(out, ": 0 of") {
		t.Error(out)
	}
	if _ = child.Wait(); !strings.Contains(fmt.Sprint(child.Stderr), "cancelled; the same command resumes") {
		t.Error(child.Stderr)
	}
}
