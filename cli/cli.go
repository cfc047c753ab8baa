// Package cli is the lashley command. It is public so that a program can offer
// the same command for a catalog with models or tasks of its own.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/lashley/lashley"
	"github.com/lashley/lashley/catalog"
	"github.com/lashley/lashley/experiment/jobs"
	"github.com/lashley/lashley/lab"
)

// The exit statuses.
const (
	done     = 0
	failed   = 1
	badInput = 2
)

// windingUp is how long an interrupted command may take to end by itself. To end
// it sooner loses nothing, since every file is written whole or not at all.
const windingUp = 500 * time.Millisecond

// headroom is counted as part of the heap, but is never touched. The garbage collector runs whenever the heap
// has doubled, and a study keeps so little that it would otherwise be interrupted many times a second.
const headroom = 24 << 20

// Main runs the command line, and exits.
func Main(c catalog.Catalog) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	context.AfterFunc(ctx, func() {
		time.Sleep(windingUp) // signals that come meanwhile are the same request: timeout, for one, sends two
		stop()                // so that a further one ends the program even if the message cannot be written
		fmt.Fprintln(os.Stderr, "lashley: interrupted")
		os.Exit(failed)
	})
	unused := make([]byte, headroom)
	status := Run(ctx, c, os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(unused)
	os.Exit(status)
}

// A program is one call of the command.
type program struct {
	lab.Lab
	out, messages *printer
	asJSON        bool
}

// Run runs one command, and returns its exit status.
func Run(ctx context.Context, c catalog.Catalog, args []string, stdout, stderr io.Writer) int {
	p := &program{Lab: lab.Lab{Catalog: c}, out: &printer{Writer: stdout}, messages: &printer{Writer: stderr}}
	stopShowingLife := p.showLife()
	err := jobs.Guard(func() error { return p.run(ctx, args) })
	stopShowingLife()
	if err == nil {
		return done
	}
	described := lab.ErrorOf(err)
	p.messages.printf("lashley: %v\n", described)
	if described.Kind == lab.BadInput {
		return badInput
	}
	return failed
}

func (p *program) run(ctx context.Context, args []string) error {
	task, err := jobs.TaskOf(args)
	if err != nil {
		return err
	}
	if task != nil {
		return p.DoShare(ctx, task)
	}
	understood := false // until then, any error is one of usage
	root := &cobra.Command{
		Use:           "lashley",
		Short:         "A laboratory for the problem of serial order",
		Example:       "  lashley run coffee-tea",
		Version:       lashley.Version,
		SilenceErrors: true, SilenceUsage: true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error {
			understood = true
			return checkFlags(command)
		},
	}
	root.AddCommand(p.listCommand(), p.showCommand(), p.runCommand(), p.tryCommand(), p.schemasCommand(), p.reproduceCommand(), p.reportCommand())
	root.AddCommand(p.inspectCommand(), p.scoreCommand(), p.fitCommand(), p.powerCommand(), p.fieldsCommand(), p.statusCommand(), p.cancelCommand(), p.exportCommand(), p.jsonSchemaCommand(), p.callCommand(), p.serveCommand())
	p.addCompletions(root)
	refuseRepeatedFlags(root)
	root.SetFlagErrorFunc(suggestFlag)
	root.SetArgs(append([]string{}, args...)) // for nil, cobra would take the process's own
	root.SetOut(p.out)
	root.SetErr(p.messages)

	command, err := root.ExecuteContextC(ctx)
	if err != nil && !understood {
		return &lashley.InputError{Problem: fmt.Sprintf("%v\nSee '%s --help'.", err, command.CommandPath())}
	}
	return cmp.Or(err, p.out.err)
}

// oneArgument says what a command lacks, where cobra would only count.
func oneArgument(what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("expected one argument, %s; found %d", what, len(args))
		}
		return nil
	}
}
