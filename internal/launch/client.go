package launch

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
)

var client = &http.Client{Timeout: patience}

// SendFile posts each line of a file of OTLP/JSON requests. signal is "traces" or "logs".
func (c *Collector) SendFile(ctx context.Context, signal, path string) error {
	requests, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for line := range bytes.Lines(bytes.TrimSpace(requests)) {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+c.HTTP+"/v1/"+signal, bytes.NewReader(line))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", "application/json")
		if _, err := do(request); err != nil {
			return fmt.Errorf("send %s: %w", path, err)
		}
	}
	return nil
}

// Scrape returns the Prometheus text served at address.
func Scrape(ctx context.Context, address string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/metrics", http.NoBody)
	if err != nil {
		return "", err
	}
	return do(request)
}

func do(request *http.Request) (string, error) {
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %s: %s", request.URL, response.Status, body)
	}
	return string(body), err
}
