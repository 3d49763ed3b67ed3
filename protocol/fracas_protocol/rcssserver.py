"""Soccer in rcssserver's words, for the RoboCup adapter and for `.rcg` files alike."""

import math
import re
from collections.abc import Mapping
from typing import Any

from fracas_protocol.pitch import CYCLES_A_SECOND
from fracas_protocol.soccer import Rules

SIDES = "lr"
LONGEST_NAME = 15

# The settings of rcssserver 19 that no rule here changes, but for those of its ports and log files.
_SERVER = """
audio_cut_dist=50 auto_mode=1 back_dash_rate=0.7 back_passes=1 ball_accel_max=2.7 ball_decay=0.94
ball_size=0.085 ball_speed_max=3 ball_stuck_area=3 ball_weight=0.2 catch_ban_cycle=5 catch_probability=1
catchable_area_l=1.2 catchable_area_w=1 ckick_margin=1 clang_advice_win=1 clang_define_win=1 clang_del_win=1
clang_info_win=1 clang_mess_delay=50 clang_mess_per_cycle=1 clang_meta_win=1 clang_rule_win=1
clang_win_size=300 coach=0 coach_w_referee=0 control_radius=2 dash_angle_step=1 dash_power_rate=0.006
drop_ball_time=100 effort_dec=0.005 effort_dec_thr=0.3 effort_inc=0.01 effort_inc_thr=0.6 effort_init=1
effort_min=0.6 extra_stamina=50 forbid_kick_off_offside=1 foul_cycles=5 foul_exponent=10 free_kick_faults=1
freeform_send_period=20 freeform_wait_period=600 fullstate_l=0 fullstate_r=0 goal_width=14.02
goalie_max_moves=2 golden_goal=0 hear_decay=1 hear_inc=1 hear_max=1 illegal_defense_dist_x=16.5
illegal_defense_duration=20 illegal_defense_number=0 illegal_defense_width=40.32 inertia_moment=5 keepaway=0
kick_power_rate=0.027 kick_rand_factor_l=1 kick_rand_factor_r=1 kickable_margin=0.7 max_back_tackle_power=0
max_catch_angle=90 max_dash_angle=180 max_dash_power=100 max_goal_kicks=3 max_tackle_power=100 maxmoment=180
maxneckang=90 maxneckmoment=180 maxpower=100 min_catch_angle=-90 min_dash_angle=-180 min_dash_power=0
minmoment=-180 minneckang=-90 minneckmoment=-180 minpower=-100 nr_normal_halfs=2 offside_active_area_size=2.5
offside_kick_margin=9.15 old_coach_hear=0 penalty_shoot_outs=0 player_accel_max=1 player_decay=0.4
player_size=0.3 player_speed_max=1.05 player_speed_max_min=0.75 player_weight=60 point_to_ban=5
point_to_duration=20 prand_factor_l=1 prand_factor_r=1 proper_goal_kicks=0 quantize_step=0.1
quantize_step_l=0.01 recover_dec=0.002 recover_dec_thr=0.3 recover_init=1 recover_min=0.5 recv_step=10
red_card_probability=0 say_coach_cnt_max=128 say_coach_msg_size=128 say_msg_size=10 send_step=150
send_vi_step=100 sense_body_step=100 side_dash_rate=0.4 simulator_step=100 slow_down_factor=1
slowness_on_top_for_left_team=1 slowness_on_top_for_right_team=1 stamina_capacity=130600 stamina_inc_max=45
stamina_max=8000 stopped_ball_vel=0.01 synch_offset=60 synch_see_offset=0 tackle_back_dist=0 tackle_cycles=10
tackle_dist=2 tackle_exponent=6 tackle_power_rate=0.027 tackle_rand_factor=2 tackle_width=1.25
team_actuator_noise=0 visible_angle=90 visible_distance=3 wind_ang=0 wind_dir=0 wind_force=0 wind_none=0
wind_rand=0 wind_random=0
"""
_PLAYERS = """
catchable_area_l_stretch_max=1.3 catchable_area_l_stretch_min=1 dash_power_rate_delta_max=0
dash_power_rate_delta_min=0 effort_max_delta_factor=-0.004 effort_min_delta_factor=-0.004
extra_stamina_delta_max=50 extra_stamina_delta_min=0 foul_detect_probability_delta_factor=0
inertia_moment_delta_factor=25 kick_power_rate_delta_max=0 kick_power_rate_delta_min=0
kick_rand_delta_factor=1 kickable_margin_delta_max=0.1 kickable_margin_delta_min=-0.1
new_dash_power_rate_delta_max=0.0008 new_dash_power_rate_delta_min=-0.0012
new_stamina_inc_max_delta_factor=-6000 player_decay_delta_max=0.1 player_decay_delta_min=-0.1
player_size_delta_factor=-100 player_speed_max_delta_max=0 player_speed_max_delta_min=0 player_types=18
pt_max=1 random_seed=-1 stamina_inc_max_delta_factor=0 subs_max=3
"""
_EYESIGHT = """
unum_far_length=20 unum_too_far_length=40 team_far_length=125.096 team_too_far_length=125.096
player_max_observation_length=125.096 ball_vel_far_length=20 ball_vel_too_far_length=40
ball_max_observation_length=125.096 flag_chg_far_length=20 flag_chg_too_far_length=40
flag_max_observation_length=125.096
"""


def _table(text: str) -> dict[str, float]:
    return {name: float(value) for name, value in (pair.split("=") for pair in text.split())}


def _message(head: str, values: Mapping[str, float]) -> str:
    return f"({head} {''.join(f'({name} {value:g})' for name, value in values.items())})"


def parameters(rules: Rules, types: list[Any], synch_mode: bool = True, version: float = 18) -> list[str]:
    """`server_param`, `player_param` and each `player_type`. A type has the fields of `PlayerType`."""
    server = _table(_SERVER) | {
        "ball_rand": 0.05 * rules.noise,
        "extra_half_time": math.ceil(rules.extra_half_cycles / CYCLES_A_SECOND),
        "foul_detect_probability": rules.foul_chance,
        "half_time": math.ceil(rules.half_cycles / CYCLES_A_SECOND),
        "kick_off_wait": rules.kick_off_wait,
        "kick_rand": 0.1 * rules.noise,
        "nr_extra_halfs": 2 * bool(rules.extra_half_cycles),
        "player_rand": 0.1 * rules.noise,
        "synch_mode": synch_mode,
        "use_offside": rules.offside,
    }
    players = {"allow_mult_default_type": not rules.mixed_types, **_table(_PLAYERS)}
    messages = [_message("server_param", dict(sorted(server.items()))), _message("player_param", players)]
    for index, build in enumerate(types):
        values = {
            "id": index,
            "player_speed_max": 1.05,
            "stamina_inc_max": build.stamina_gain,
            "player_decay": build.decay,
            "inertia_moment": build.inertia,
            "dash_power_rate": build.dash_rate,
            "player_size": 0.3,
            "kickable_margin": build.kickable_margin,
            "kick_rand": build.kick_noise * rules.noise,
            "extra_stamina": build.extra_stamina,
            "effort_max": build.effort_max,
            "effort_min": build.effort_min,
            "kick_power_rate": 0.027,
            "foul_detect_probability": rules.foul_chance,
            "catchable_area_l_stretch": build.catch_stretch,
        }
        messages.append(_message("player_type", values | (_table(_EYESIGHT) if version >= 18 else {})))
    return messages


def team_name(name: str, rival: str = "") -> str:
    """One that rcssserver would take, and that differs from the rival's."""
    plain = re.sub(r"[^-_a-zA-Z0-9]+", "_", name).strip("_")[:LONGEST_NAME] or "Team"
    return plain if plain != rival else plain[: LONGEST_NAME - 2] + ("_3" if plain.endswith("_2") else "_2")
