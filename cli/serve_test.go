package cli

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/lashley/lashley/catalog"
)

func TestServePrintsItsAddressFirstAndStopsCleanly(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, out := io.Pipe()
	status := make(chan int)
	go func() {
		status <- Run(ctx, catalog.Standard(), []string{"serve", "--port", "0", "--no-open", "--out", t.TempDir()}, out, io.Discard)
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	address := strings.TrimSpace(line)
	port, isLocal := strings.CutPrefix(strings.TrimSuffix(address, "/"), "http://127.0.0.1:")
	if !isLocal {
		t.Fatalf("the first line is %q", line)
	}
	for _, asset := range []string{"", "app.js", "app.css"} {
		response, err := http.Get(address + asset)
		if err != nil || response.StatusCode != http.StatusOK || response.ContentLength < 100 {
			t.Fatalf("%q: %v, %v", asset, response, err)
		}
		response.Body.Close()
	}
	var messages strings.Builder
	if Run(ctx, catalog.Standard(), []string{"serve", "--port", port, "--no-open"}, io.Discard, &messages) != failed || !strings.Contains(messages.String(), "--port") {
		t.Errorf("on a port that is taken: %s", &messages)
	}
	if stop(); <-status != done {
		t.Error("it did not stop cleanly")
	}
}
