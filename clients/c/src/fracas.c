#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#else
#include <unistd.h>
#endif

#include "internal.h"

static const char *folder_name(char *path, int size) {
    const char *name = getcwd(path, size) ? path : "";
    for (const char *slash; (slash = strpbrk(name, "/\\")) != NULL;) name = slash + 1;
    return *name ? name : "bot";
}

static cJSON *make_hello(const char *game, int seats, const fracas_config *config) {
    char path[4096];
    cJSON *hello = cJSON_CreateObject();
    fr_set_string(hello, "type", "hello");
    cJSON_AddNumberToObject(hello, "protocol", 1);
    fr_set_string(hello, "name", fr_setting(config->name, "FRACAS_NAME", folder_name(path, sizeof path)));
    cJSON_AddItemToObject(hello, "games", cJSON_CreateStringArray(&game, 1));
    cJSON_AddNumberToObject(hello, "seats", seats);
    fr_set_string(hello, "token", fr_setting(config->token, "FRACAS_TOKEN", NULL));
    return hello;
}

int fracas_run(const fracas_binding *binding, const fracas_config *config) {
    static const fracas_config defaults = {0};
    if (!config) config = &defaults;
    const char *text = fr_setting(config->server, "FRACAS_SERVER", "localhost");
    fr_address server;
    if (!fr_parse_address(text, &server)) {
        fprintf(stderr, "'%s' is not an address. Write HOST:PORT, such as localhost:7411 or [::1]:7411.\n", text);
        return FR_FAILURE;
    }
    cJSON *options = cJSON_Parse(fr_setting(NULL, "FRACAS_OPTIONS", "{}"));
    if (!options) {
        fputs("FRACAS_OPTIONS must be a JSON object of strings.\n", stderr);
        return FR_FAILURE;
    }
    int seats = config->seats > 0 ? config->seats : 1;
    cJSON *hello = make_hello(binding->game, seats, config);
    fr_load_token(&server, hello);
    fr_player player;
    fr_open_player(&player, binding, seats, options);
    int code = fr_play(&server, hello, &player);
    fr_close_player(&player);
    cJSON_Delete(hello);
    cJSON_Delete(options);
    return code;
}
