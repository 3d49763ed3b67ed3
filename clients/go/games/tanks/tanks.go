// Code generated from the protocol's schema by `python -m clients.generator`. DO NOT EDIT.

// Package tanks holds the types of a game. Tanks with guns and radars, by classic Robocode's rules.
package tanks

import "fracas"

// Seat is a place in a match of this game.
type Seat = fracas.Seat[Rules]

// Bot plays one seat of this game.
type Bot = fracas.Bot[View, Order]

// Game is what fracas.Run needs to know of this game.
var Game = fracas.Game[View, Order, Rules]{
	Name:       "tanks",
	BlankOrder: `{"speed":0.0,"turn":0.0,"gun_turn":0.0,"radar_turn":0.0,"fire":0.0,"rescan":false,"droid":false,"signal":0,"signal_x":0.0,"signal_y":0.0}`,
	MergeEvents: func(older, newer *View) {
		newer.Events = append(older.Events, newer.Events...)
	},
}

// Rules: The settings of a match.
type Rules struct {
	// The field's size from west to east.
	Width int `msgpack:"width" json:"width"`

	// The field's size from south to north.
	Height int `msgpack:"height" json:"height"`

	// Heat that a gun loses a tick.
	GunCooling float64 `msgpack:"gun_cooling" json:"gun_cooling"`

	// Quiet ticks before every tank starts to lose energy.
	InactivityTicks int `msgpack:"inactivity_ticks" json:"inactivity_ticks"`

	// The tanks that each bot fields.
	TeamSize int `msgpack:"team_size" json:"team_size"`

	// For uneven teams, each bot's number of tanks in turn, as in 5,1.
	Teams string `msgpack:"teams" json:"teams"`
}

// Order: What a tank does in one tick. A field left out is 0; values beyond the limits are clamped.
type Order struct {
	// The speed wanted, -8 to 8.
	Speed float64 `msgpack:"speed" json:"speed"`

	// Degrees right for the body, up to 10 - 0.75 |speed|.
	Turn float64 `msgpack:"turn" json:"turn"`

	// Degrees right, up to 20, on top of the body's.
	GunTurn float64 `msgpack:"gun_turn" json:"gun_turn"`

	// Degrees right, up to 45, on top of the gun's.
	RadarTurn float64 `msgpack:"radar_turn" json:"radar_turn"`

	// A bullet's power, 0.1 to 3; 0 or less holds fire.
	Fire float64 `msgpack:"fire" json:"fire"`

	// Scan even if nothing on the tank moved.
	Rescan bool `msgpack:"rescan" json:"rescan"`

	// In a round's first order: give up the radar for 20 more energy.
	Droid bool `msgpack:"droid" json:"droid"`

	// A number for your teammates, 1 to 2^31 - 1.
	Signal int `msgpack:"signal" json:"signal"`

	// Any number, sent with the signal as its `x`.
	SignalX float64 `msgpack:"signal_x" json:"signal_x"`

	// Likewise, as its `y`.
	SignalY float64 `msgpack:"signal_y" json:"signal_y"`
}

// Me: Your own tank.
type Me struct {
	X float64 `msgpack:"x" json:"x"`

	Y float64 `msgpack:"y" json:"y"`

	// Degrees clockwise from north, 0 to 360.
	Heading float64 `msgpack:"heading" json:"heading"`

	// Units a tick along the body's heading; negative in reverse.
	Speed float64 `msgpack:"speed" json:"speed"`

	// Degrees clockwise from north, 0 to 360.
	GunHeading float64 `msgpack:"gun_heading" json:"gun_heading"`

	// Degrees clockwise from north, 0 to 360.
	RadarHeading float64 `msgpack:"radar_heading" json:"radar_heading"`

	// The gun fires only at 0.
	GunHeat float64 `msgpack:"gun_heat" json:"gun_heat"`

	// At 0 the tank is disabled.
	Energy float64 `msgpack:"energy" json:"energy"`
}

// Scan: A tank that your radar swept over in this tick.
type Scan struct {
	// The other tank's bot, as an index into `players`.
	Player int `msgpack:"player" json:"player"`

	// Degrees clockwise from your body's heading, -180 to 180.
	Bearing float64 `msgpack:"bearing" json:"bearing"`

	// From centre to centre.
	Distance float64 `msgpack:"distance" json:"distance"`

	// Degrees clockwise from north, 0 to 360.
	Heading float64 `msgpack:"heading" json:"heading"`

	// Units a tick along the body's heading; negative in reverse.
	Speed float64 `msgpack:"speed" json:"speed"`

	Energy float64 `msgpack:"energy" json:"energy"`

	// Which tank of its team, from 1.
	Number int `msgpack:"number" json:"number"`
}

// Bullet: A bullet.
type Bullet struct {
	// Counts its owner's shots in this round, from 0.
	Id int `msgpack:"id" json:"id"`

	// An index into `players`.
	Owner int `msgpack:"owner" json:"owner"`

	Power float64 `msgpack:"power" json:"power"`

	// Degrees clockwise from north, 0 to 360.
	Heading float64 `msgpack:"heading" json:"heading"`

	X float64 `msgpack:"x" json:"x"`

	Y float64 `msgpack:"y" json:"y"`

	// Which tank of its owner's team fired it, from 1.
	Number int `msgpack:"number" json:"number"`
}

// Win: Only you and your teammates are left alive.
type Win struct {
	Kind string `msgpack:"kind" json:"kind"`
}

// Message: A teammate sent a signal in the last tick.
type Message struct {
	Kind string `msgpack:"kind" json:"kind"`

	// Which tank of its team, from 1.
	Number int `msgpack:"number" json:"number"`

	Signal int `msgpack:"signal" json:"signal"`

	X float64 `msgpack:"x" json:"x"`

	Y float64 `msgpack:"y" json:"y"`
}

// RobotDeath: Another tank died.
type RobotDeath struct {
	Kind string `msgpack:"kind" json:"kind"`

	// The other tank's bot, as an index into `players`.
	Player int `msgpack:"player" json:"player"`

	// Which tank of its team, from 1.
	Number int `msgpack:"number" json:"number"`
}

// BulletMissed: Your bullet reached a wall.
type BulletMissed struct {
	Kind string `msgpack:"kind" json:"kind"`

	Bullet Bullet `msgpack:"bullet" json:"bullet"`
}

// BulletHitBullet: Your bullet and another destroyed each other.
type BulletHitBullet struct {
	Kind string `msgpack:"kind" json:"kind"`

	Bullet Bullet `msgpack:"bullet" json:"bullet"`

	Other Bullet `msgpack:"other" json:"other"`
}

// BulletHit: Your bullet hit a tank.
type BulletHit struct {
	Kind string `msgpack:"kind" json:"kind"`

	// The other tank's bot, as an index into `players`.
	Player int `msgpack:"player" json:"player"`

	// The other tank's energy afterwards.
	Energy float64 `msgpack:"energy" json:"energy"`

	Bullet Bullet `msgpack:"bullet" json:"bullet"`

	// Which tank of its team, from 1.
	Number int `msgpack:"number" json:"number"`
}

// HitRobot: You and another tank collided.
type HitRobot struct {
	Kind string `msgpack:"kind" json:"kind"`

	// The other tank's bot, as an index into `players`.
	Player int `msgpack:"player" json:"player"`

	// Degrees clockwise from your body's heading, -180 to 180.
	Bearing float64 `msgpack:"bearing" json:"bearing"`

	// The other tank's energy afterwards.
	Energy float64 `msgpack:"energy" json:"energy"`

	// You drove into it, and have been stopped.
	AtFault bool `msgpack:"at_fault" json:"at_fault"`

	// Which tank of its team, from 1.
	Number int `msgpack:"number" json:"number"`
}

// HitWall: You drove into a wall, and have been stopped.
type HitWall struct {
	Kind string `msgpack:"kind" json:"kind"`

	// Degrees clockwise from your body's heading, -180 to 180.
	Bearing float64 `msgpack:"bearing" json:"bearing"`
}

// HitByBullet: A bullet hit you, coming from `bearing`.
type HitByBullet struct {
	Kind string `msgpack:"kind" json:"kind"`

	// Degrees clockwise from your body's heading, -180 to 180.
	Bearing float64 `msgpack:"bearing" json:"bearing"`

	Bullet Bullet `msgpack:"bullet" json:"bullet"`
}

// Death: Your tank died.
type Death struct {
	Kind string `msgpack:"kind" json:"kind"`
}

// Event is one of *Win, *Message, *RobotDeath, *BulletMissed, *BulletHitBullet, *BulletHit, *HitRobot,
// *HitWall, *HitByBullet, *Death.
type Event interface{ isEvent() }

func (*Win) isEvent() {}

func (*Message) isEvent() {}

func (*RobotDeath) isEvent() {}

func (*BulletMissed) isEvent() {}

func (*BulletHitBullet) isEvent() {}

func (*BulletHit) isEvent() {}

func (*HitRobot) isEvent() {}

func (*HitWall) isEvent() {}

func (*HitByBullet) isEvent() {}

func (*Death) isEvent() {}

type EventList []Event

// UnmarshalMsgpack drops the kinds that it does not know.
func (list *EventList) UnmarshalMsgpack(data []byte) (err error) {
	*list, err = fracas.DecodeUnions(data, "kind", func(tag string) Event {
		switch tag {
		case "win":
			return new(Win)
		case "message":
			return new(Message)
		case "robot_death":
			return new(RobotDeath)
		case "bullet_missed":
			return new(BulletMissed)
		case "bullet_hit_bullet":
			return new(BulletHitBullet)
		case "bullet_hit":
			return new(BulletHit)
		case "hit_robot":
			return new(HitRobot)
		case "hit_wall":
			return new(HitWall)
		case "hit_by_bullet":
			return new(HitByBullet)
		case "death":
			return new(Death)
		}
		return nil
	})
	return err
}

// View: All that a tank knows after a tick.
type View struct {
	// Ticks since this round began.
	Turn int `msgpack:"turn" json:"turn"`

	// How many other tanks are alive.
	Others int `msgpack:"others" json:"others"`

	Me Me `msgpack:"me" json:"me"`

	// Nearest first.
	Scans []Scan `msgpack:"scans" json:"scans"`

	// Your own in flight, oldest first.
	Bullets []Bullet `msgpack:"bullets" json:"bullets"`

	Events EventList `msgpack:"events" json:"events"`

	// How many of the `others` are your teammates.
	Mates int `msgpack:"mates" json:"mates"`
}
