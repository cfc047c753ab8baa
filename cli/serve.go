package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/lashley/lashley/internal/web"
)

// usualPort is tried first, so that the workbench keeps its address from one day to the next.
const usualPort = 1951

func (p *program) serveCommand() *cobra.Command {
	var port uint16
	var noOpen bool
	var dir string
	command := &cobra.Command{
		Use:     "serve",
		Short:   "Open the workbench: watch, poke and break every model in a browser",
		Args:    cobra.NoArgs,
		PreRunE: refuseEmptyFlags,
		RunE: func(command *cobra.Command, _ []string) error {
			listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(port)))
			if err != nil && !command.Flags().Changed("port") {
				listener, err = net.Listen("tcp", "127.0.0.1:0")
			}
			if err != nil {
				return fmt.Errorf("%w; choose another with --port, or 0 for any", err)
			}
			return p.serve(command.Context(), listener, dir, !noOpen)
		},
	}
	command.Flags().Uint16Var(&port, "port", usualPort, "listen on the port `N` of 127.0.0.1; 0 is any free one")
	command.Flags().BoolVar(&noOpen, "no-open", false, "do not open a browser")
	command.Flags().StringVar(&dir, "out", defaultParent, "keep results and uploads in the folder `DIR`, and read no other")
	return command
}

func (p *program) serve(ctx context.Context, listener net.Listener, dir string, open bool) error {
	defer listener.Close()
	workbench, err := web.New(ctx, p.Catalog, dir, func(ctx context.Context, args []string, follower web.Follower) (string, error) {
		var out, messages bytes.Buffer
		job := &program{Catalog: p.Catalog, out: &printer{Writer: &out}, messages: &printer{Writer: &messages}, args: args, parent: dir, follower: follower}
		if job.run(ctx) != done {
			return out.String(), errors.New(strings.TrimSpace(strings.TrimPrefix(messages.String(), "lashley: ")))
		}
		return messages.String() + out.String(), nil
	})
	if err != nil {
		return err
	}
	address := "http://" + listener.Addr().String() + "/"
	p.out.printf("%s\n", address)
	if p.messages.printf("The workbench is open, and keeps its results in %s. Ctrl-C closes it.\n", dir); open {
		browser.Stdout, browser.Stderr = nil, nil
		go func() { _ = browser.OpenURL(address) }() // without a browser, the address is enough
	}
	server := &http.Server{Handler: workbench, ReadHeaderTimeout: time.Minute, BaseContext: func(net.Listener) context.Context { return ctx }}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	workbench.Wait()
	return nil
}
