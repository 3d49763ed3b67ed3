package fracas

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var unsafeInFileName = regexp.MustCompile(`[^A-Za-z0-9.-]`)

func escaped(text string) string {
	return unsafeInFileName.ReplaceAllStringFunc(text, func(character string) string {
		return "%" + strings.ReplaceAll(fmt.Sprintf("% X", character), " ", "%")
	})
}

// tokenPath is where every client keeps the token that a server issues when a join code claims a name.
func tokenPath(server address, name string) (string, error) {
	home := os.Getenv("FRACAS_HOME")
	if home == "" {
		user, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		home = filepath.Join(user, ".fracas")
	}
	file := fmt.Sprintf("%s_%d_%s", escaped(server.host), server.port, escaped(name))
	return filepath.Join(home, "tokens", file), nil
}

func keptToken(server address, name string) string {
	path, err := tokenPath(server, name)
	if err != nil {
		return ""
	}
	token, _ := os.ReadFile(path)
	return strings.TrimSpace(string(token))
}

// keepToken shows the token if it cannot be saved, as that is the user's only copy.
func keepToken(server address, name, token string) {
	path, err := tokenPath(server, name)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err == nil {
		err = os.WriteFile(path, []byte(token+"\n"), 0o600)
	}
	if err != nil {
		say("The name %s is yours, but its token could not be saved (%v). Keep it: %s", name, err, token)
	} else {
		say("The name %s is yours. Its token is kept in %s.", name, path)
	}
}
