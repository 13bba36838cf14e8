// A geared turntable for Vul-Kar. docs/turntable.md says how to measure, print and assemble it.
// Millimetres. The island's sizes below are placeholders, not measurements of a real game.

part = "assembly"; // [assembly, exploded, riser, base, pinion, idler, wheel, lid, platter, prop, fit, template]

/* [Measure your island] */
// Across his foot, at its widest
foot_diameter = 60;
// How far anything sticks out below his foot, such as a peg. 0 if it is flat
peg_length = 0;
// Across that peg
peg_diameter = 0;
// Twice the furthest that any part of him reaches from his axis
body_diameter = 90;
// From the underside of his foot up to the lowest place where a marble leaves him
exit_height = 10;
// Across the outside of the notches that he sits in
seat_diameter = 64;
// How far those notches stand above the ground round them
notch_height = 4;
// Degrees: the widest wedge round him down which no marble needs to roll
dry_angle = 70;
// How far the ground under the servo lies below the ground round the notches
prop_drop = 25;

/* [Measure your servo] */
// Degrees
servo_travel = 180;
// The body's length and width, without its tabs
servo_size = [23, 12.4];
// From the shaft to the nearer end of the body
shaft_inset = 6;
// Between the screw holes in its tabs
servo_holes = 28;
// From the tabs to the outer face of the fitted horn
horn_height = 13;
horn_diameter = 21;
// From the tabs to the bottom of the body
servo_depth = 19;

/* [Fit] */
// Room between parts that move
gap = 0.3;
// The clutch's spring: thicker holds harder
spring = 2.6;
// How far the spring is bent while its bump sits in the notch: more holds harder
preload = 0.6;
// Felt under everything that touches the island
felt = 1;

/* [Hidden] */
$fn = 48;
in_place = false; // leaves a single part where it is in the assembly
tooth = 1.5;      // the gears' module
pressure = 25;    // degrees; small printed gears are stronger than at 20
wall = 2;
gear_height = 5;
hub = 8;
post = 2.5;
spring_length = 22;
bearing = 15;     // the radius on which the platter slides: a small one drags less
modulus = 2000;   // N/mm2, about that of printed PETG

function pitch(teeth) = tooth * teeth / 2;
function cavity(teeth) = pitch(teeth) + tooth + 2 * gap;

pinion_teeth = 14;
wheel_teeth = ceil(pinion_teeth * 380 / servo_travel); // a full circle, and some to spare
platter_radius = max(foot_diameter / 2 + gap + wall, 27);
radius = max(platter_radius, seat_diameter / 2 + felt + wall);
deck = [servo_holes + 6, max(horn_diameter, servo_size[1]) + 2 + 2 * wall];
deck_middle = servo_size[0] / 2 - shaft_inset; // from the shaft
// There are as many idlers as it takes to put the servo out of his reach, and the housing inside the dry wedge.
least_reach = max(body_diameter / 2 + 3 + deck[0] / 2 - deck_middle,
                  (cavity(wheel_teeth) + wall + 1) / sin(min(dry_angle, 180) / 2));
teeth_between = max(14, (least_reach - pitch(pinion_teeth) - pitch(wheel_teeth)) / tooth);
idlers = ceil(teeth_between / 20);
train = [pinion_teeth, for (i = [1:idlers]) max(14, ceil(teeth_between / idlers)), wheel_teeth];
last = idlers + 1;

// Where a gear of the train stands, and its angle when he has turned by `a` degrees.
function axle(i) = i == 0 ? 0 : axle(i - 1) + pitch(train[i - 1]) + pitch(train[i]);
function angle(i, a) = i == 0 ? a : 180 + (180 - angle(i - 1, a) * train[i - 1]) / train[i];
wheel_x = axle(last);

base_z = notch_height + 1;
gear_z = base_z + wall + gap;
lid_z = gear_z + gear_height + gap;
platter_z = lid_z + wall + 2 * gap;
foot_z = platter_z + 4;
stand_z = foot_z + peg_length;
deck_z = gear_z + gear_height + horn_height;

// Half the angle that a round part of the housing takes up, where it sticks out from under him.
function half_angle(x, r) =
  x + r <= radius ? 0 : x * x - r * r >= radius * radius ? asin(r / x) : acos((radius * radius + x * x - r * r) / (2 * radius * x));
wedge = 2 * max([for (i = [1:last]) half_angle(axle(i), cavity(train[i]) + wall)]);

// The torque, in mN m, at which the bump starts up the notch's side. Friction is left out, and only adds to it.
stiffness = modulus * (foot_z - 1 - platter_z) * pow(spring / spring_length, 3) / 4;
lip = (hub * hub - 2.2 * 2.2 + pow(hub + 1.2, 2)) / (2 * (hub + 1.2));
holds = stiffness * preload * (hub + 1.2) * sqrt(hub * hub - lip * lip) / (hub + 1.2 - lip);

assert(peg_diameter + 10 <= foot_diameter, "peg_diameter leaves no edge of his foot to stand on");
assert(preload > 0 && preload <= 1, "preload must be over 0, and at most 1");
assert(servo_travel >= 90 && servo_travel <= 360, "servo_travel must be from 90 to 360 degrees");
assert(exit_height >= 2, "exit_height is too low for a rim to hold his foot");
assert(wedge <= dry_angle, str("The drive needs a dry_angle of ", ceil(wedge)));
assert(cavity(wheel_teeth) > horn_diameter / 2 + wall, "horn_diameter is too large for the wheel");
echo(turn = servo_travel * wheel_teeth / pinion_teeth, lift = stand_z, wedge = wedge, idlers = idlers, holds = holds);

// An involute gear with a tooth on the x axis. The teeth are thinned by half the gap.
module gear(teeth) {
  r = pitch(teeth);
  base = r * cos(pressure);
  root = r - 1.25 * tooth;
  function involute(at) = let(a = acos(min(1, base / at))) tan(a) * 180 / PI - a;
  function flank(at) = 90 / teeth - gap / 4 / r * 180 / PI + involute(r) - involute(at);
  radii = [for (i = [0:4]) root + i / 4 * 2.25 * tooth];
  polygon([for (n = [0:teeth - 1], side = [-1, 1], i = [0:4])
    let(at = radii[side < 0 ? i : 4 - i], a = 360 * n / teeth + side * flank(at)) at * [cos(a), sin(a)]]);
}

module slab(from, to) translate([0, 0, from]) linear_extrude(to - from) children();
module on_axle(i, a = 0) translate([axle(i), 0]) rotate(angle(i, a)) children();
module at_wheel() translate([wheel_x, 0]) children();
module screws() at_wheel() for (a = [-35, 35]) rotate(a) translate([cavity(wheel_teeth) + 3, 0]) children();
module cavities(more = 0) for (i = [0:last]) translate([axle(i), 0]) circle(cavity(train[i]) + more);
module outline() difference() {
  union() { circle(radius); cavities(wall); screws() circle(4); }
  screws() circle(d = 1.8);
}
module rim() difference() { circle(platter_radius); circle(foot_diameter / 2 + gap); }
module servo_window() translate([deck_middle, 0]) {
  square(servo_size + [gap, gap], center = true);
  for (side = [-1, 1]) translate([side * servo_holes / 2, 0]) circle(d = 1.8, $fn = 12);
}
module detent() translate([hub + 1.2, 0]) circle(2.2);

// Stands round his notches, and carries everything over them.
module riser() slab(felt, base_z) difference() { circle(radius); circle(seat_diameter / 2 + felt); }

// Takes the servo's weight.
module prop() at_wheel() {
  slab(felt - prop_drop, base_z) circle(5);
  slab(felt - prop_drop, min(base_z, felt - prop_drop + wall)) circle(12);
}

module base() {
  slab(base_z, lid_z) difference() { outline(); cavities(); }
  slab(base_z, base_z + wall) outline();
  slab(base_z, lid_z + wall) for (i = [0:idlers]) on_axle(i) circle(post);
}

// Its hub has one notch, so after slipping he clicks back to where he was on the servo.
module pinion() {
  slab(gear_z, gear_z + gear_height) difference() { gear(pinion_teeth); circle(post + gap / 2); }
  slab(gear_z, foot_z - 1) difference() { circle(hub); circle(post + gap / 2); translate([-0.01, 0]) detent(); }
}

module idler(i = 1) on_axle(i) slab(gear_z, gear_z + gear_height) difference() { gear(train[i]); circle(post + gap / 2); }

// The servo's horn is screwed to its top, through the slots.
module wheel() on_axle(last) slab(gear_z, gear_z + gear_height) difference() {
  gear(wheel_teeth);
  circle(d = 5);
  for (a = [0:90:270]) rotate(a) translate([4.5, -0.8]) square([horn_diameter / 2 - 5, 1.6]);
}

// Keeps fingers and marbles out of the gears. The servo hangs in its deck, shaft down.
module lid() {
  module openings() {
    circle(hub + gap);
    for (i = [1:idlers]) on_axle(i) circle(post + gap / 2);
    at_wheel() circle(d = horn_diameter + 1.5);
  }
  slab(lid_z, lid_z + wall) difference() { outline(); openings(); }
  slab(lid_z, platter_z) difference() { circle(bearing); circle(bearing - 1.5); }
  // The outer ring touches only when he tips.
  slab(lid_z, platter_z - gap) difference() { circle(platter_radius - 1); circle(platter_radius - 2.5); openings(); }
  at_wheel() translate([deck_middle, 0]) {
    slab(lid_z, deck_z) difference() { square(deck, center = true); square(deck + [1, -2 * wall], center = true); }
    slab(deck_z - 3, deck_z) difference() {
      square(deck, center = true);
      translate([-deck_middle, 0]) servo_window();
    }
  }
}

// He stands in its rim. Only the spring's bump ties it to the pinion.
module platter() {
  module plate() difference() {
    circle(platter_radius);
    circle(hub + gap);
    translate([hub - 1, -spring_length]) square([spring + preload + 3.6, spring_length + 4]);
  }
  slab(platter_z, foot_z) plate();
  slab(platter_z, foot_z - 1) {
    translate([hub + 0.6, -spring_length - 1]) square([spring, spring_length + 3.4]);
    // The bump is printed too deep, so the spring presses. The platter's play on the hub takes up one gap of that.
    intersection() { translate([-preload - gap, 0]) detent(); square(2 * (hub + 0.7), center = true); }
  }
  slab(foot_z - 0.5, stand_z + min(4, exit_height - 1)) rim();
  if (peg_length > 0) slab(foot_z - 0.5, stand_z) difference() { circle(platter_radius); circle(foot_diameter / 2 - 4); }
}

// A few minutes' print that tries the measurements: the base's outline, the servo's window, and a ring for his foot.
module fit() {
  slab(0, 0.6) difference() {
    union() { outline(); at_wheel() translate([deck_middle, 0]) square(deck, center = true); }
    circle(seat_diameter / 2 + felt);
    at_wheel() servo_window();
  }
  translate([0, radius + platter_radius + 3]) slab(0, 2) rim();
}

// For the mount that needs no printer, to be cut from card: the deck, the platter, and the strip that is its wall.
module template() {
  across = max(seat_diameter + 2 * felt, 2 * (deck_middle + servo_holes / 2 + 4));
  difference() { circle(across / 2 + wall); servo_window(); }
  translate([across / 2 + platter_radius + 10, 0]) difference() { circle(platter_radius); circle(d = 5); }
  translate([-across / 2, max(across / 2, platter_radius) + 10]) square([PI * across + 10, notch_height + 1 + servo_depth]);
}

names = ["prop", "riser", "base", "pinion", "idler", "wheel", "lid", "platter"];
bottoms = [felt - prop_drop, felt, base_z, gear_z, gear_z, gear_z, lid_z, platter_z];
colours = ["tan", "tan", "slategray", "orange", "gold", "orange", "lightsteelblue", "tomato"];
layers = [0, 0, 1, 2, 2, 2, 3.4, 4.6];

module make(name) {
  if (name == "prop") prop();
  if (name == "riser") riser();
  if (name == "base") base();
  if (name == "pinion") pinion();
  if (name == "idler") idler();
  if (name == "wheel") wheel();
  if (name == "lid") lid();
  if (name == "platter") platter();
}

module assembly(apart) {
  for (i = [0:len(names) - 1]) translate([0, 0, apart * layers[i]]) color(colours[i]) make(names[i]);
  if (idlers > 1) for (i = [2:idlers]) translate([0, 0, apart * 2]) color("gold") idler(i);
  translate([0, 0, apart * 4.6]) color("royalblue") at_wheel() {
    translate([deck_middle, 0]) {
      slab(deck_z - 8, deck_z + servo_depth) square(servo_size, center = true);
      slab(deck_z, deck_z + 2) square([servo_holes + 4, servo_size[1]], center = true);
    }
    slab(deck_z - horn_height, deck_z) circle(3);
    slab(deck_z - horn_height, deck_z - horn_height + 1.5) circle(d = horn_diameter);
  }
}

// Where the teeth overlap, at several angles. It is empty if they mesh.
module clashes() for (a = [0:2:26], i = [1:last]) translate([0, 200 * a]) intersection() {
  on_axle(i - 1, a) gear(train[i - 1]);
  on_axle(i, a) gear(train[i]);
}

index = search([part], names)[0];
if (part == "assembly" || part == "exploded") assembly(part == "exploded" ? 20 : 0);
else if (part == "clashes") clashes();
else if (part == "fit") fit();
else if (part == "template") template();
else {
  assert(is_num(index), str("There is no part ", part));
  translate([0, 0, in_place ? 0 : -bottoms[index]]) make(part);
}
