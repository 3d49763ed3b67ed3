// The echo bot of protocol/README.md. Its arguments, if any, are the server, its name and its token.

#include <cjson/cJSON.h>
#include <fracas/games/sampler.h>

#include <cstdio>

struct Counts {
    int ticks_seen, final_events;
};

static void tick(fracas_seat *seat, const sampler_view *view, sampler_order *order) {
    cJSON *json = fracas_to_json(&sampler_view_type, view);
    char *encoded = cJSON_PrintUnformatted(json);
    fracas_log(seat, "%s", encoded);
    cJSON_free(encoded);
    cJSON_Delete(json);
    for (int time = 0; time < view->repeat; time++) {
        fracas_log(seat, "%s", view->heard);
        fracas_line(seat, 0, 1, sampler_rules_of(seat)->size, seat->round, "#ff8000");
        fracas_circle(seat, 2, 3, seat->start.seat, nullptr);
        fracas_label(seat, 4, 5, view->heard, nullptr);
    }
    if (view->obey) *order = view->wish;
    auto *counts = static_cast<Counts *>(seat->memory);
    order->ticks_seen = ++counts->ticks_seen;
    order->final_events = counts->final_events;
}

int main(int count, char **given) {
    sampler_bot bot{};
    bot.memory_size = sizeof(Counts);
    bot.tick = tick;
    bot.round_end = [](fracas_seat *seat, const sampler_view *view) {
        static_cast<Counts *>(seat->memory)->final_events += static_cast<int>(view->events_count);
    };
    bot.match_end = [](fracas_seat *seat, const fracas_player_result *players, size_t) {
        const auto &own = players[seat->start.you];
        const char *outcome = own.outcome == FRACAS_PLAYER_RESULT_OUTCOME_OK ? "ok" : "not ok";
        const char *motto = fracas_option(seat, "motto");
        double share = cJSON_GetObjectItem(own.stats, "share")->valuedouble;
        std::printf("%s %s %d %g %s\n", own.name, outcome, own.wins, share, motto ? motto : "");
    };
    const auto config = count > 3 ? fracas_config{2, given[1], given[2], given[3]} : fracas_config{2, "", "", ""};
    return sampler_run(&bot, &config);
}
