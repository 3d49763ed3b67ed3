/* Keeps the token that a server issues when a join code claims a name. Every client uses these files. */

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#include <io.h>
#define HOME "USERPROFILE"
#define make_folder(path) _mkdir(path)
#else
#include <unistd.h>
#define HOME "HOME"
#define make_folder(path) mkdir(path, 0700)
#endif

#include "internal.h"

static void append_escaped(fr_buffer *path, const char *text) {
    const char *safe = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.-";
    for (; *text; text++) fr_append(path, strchr(safe, *text) ? "%c" : "%%%02X", (unsigned char)*text);
}

/* NULL if there is no home folder. */
static char *path_of(const fr_address *server, const cJSON *hello) {
    const char *own = fr_setting(NULL, "FRACAS_HOME", NULL), *home = fr_setting(own, HOME, NULL);
    if (!home) return NULL;
    fr_buffer path = {0};
    fr_append(&path, "%s%s/tokens/", home, own ? "" : "/.fracas");
    append_escaped(&path, server->host);
    fr_append(&path, "_%d_", server->port);
    append_escaped(&path, fr_string(hello, "name"));
    return path.data;
}

void fr_load_token(const fr_address *server, cJSON *hello) {
    char *path = path_of(server, hello), token[1024];
    FILE *file = path ? fopen(path, "r") : NULL;
    if (file) {
        if (fscanf(file, "%1023s", token) == 1) fr_set_string(hello, "kept_token", token);
        fclose(file);
    }
    free(path);
}

static bool save(char *path, const char *token) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        make_folder(path);
        *slash = '/';
    }
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file) return false;
    fprintf(file, "%s\n", token);
    return !fclose(file);
}

/* Shows the token if it cannot be saved, as that is the user's only copy. */
void fr_keep_token(const fr_address *server, cJSON *hello, const char *token) {
    char *path = path_of(server, hello);
    const char *name = fr_string(hello, "name");
    if (path && save(path, token))
        fprintf(stderr, "fracas: The name %s is yours. Its token is kept in %s.\n", name, path);
    else
        fprintf(stderr, "fracas: The name %s is yours, but its token could not be saved (%s). Keep it: %s\n",
                name, path ? strerror(errno) : "there is no home folder", token);
    fr_set_string(hello, "kept_token", token);
    free(path);
}
