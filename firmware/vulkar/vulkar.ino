// Turns Vul-Kar with a servo on pin 10 of an Arduino Uno or Nano. docs/serial-protocol.md describes the commands.

#include <avr/sleep.h>

#include "lines.h"
#include "motion.h"
#include "pulse.h"

const uint8_t PROTOCOL = 1;
const uint16_t SHORTEST = 500, LONGEST = 2500;  // microseconds; no hobby servo goes further
const uint8_t SILENCE_FRAMES = 50;              // one second without a valid line brakes him
const uint8_t HOLD_FRAMES = 50;                 // time for the servo to catch up before it is let rest

Reader reader;
Motion motion;
bool isSetUp = false;
bool stopped = false;
uint16_t low, high;
uint8_t silentFrames = 0;
uint8_t holdFrames = 0;

void greet(uint16_t sequence, const char *word) {
  Writer(sequence).word(word).word("vulkar").number(PROTOCOL).send();
}

void sendStatus(uint16_t sequence) {
  const char *state = !isSetUp ? "new" : motion.moving() ? "moving" : holdFrames ? "holding" : "resting";
  Writer line(sequence);
  line.word("OK").word(state).number(motion.position()).number(motion.target());
  line.word(stopped ? "stopped" : "free").send();
}

bool within(uint16_t value, uint16_t least, uint16_t most) { return least <= value && value <= most; }

// Each of these gives the reason for refusing, or nothing.

const char *setUp(const uint16_t *values) {
  const uint16_t newLow = values[0], newHigh = values[1], from = values[2], speed = values[3], push = values[4];
  if (!within(newLow, SHORTEST, newHigh) || newHigh > LONGEST || !within(from, SHORTEST, LONGEST)) return "range";
  if (!within(speed, 100, 1000) || !within(push, 100, 5000)) return "range";
  if (motion.moving()) return "moving";
  // Once set up, the board knows best where he is, so a repeated line cannot make him jump.
  if (!isSetUp) motion.startAt(from);
  motion.setPace(speed, push);
  low = newLow;
  high = newHigh;
  isSetUp = true;
  return nullptr;
}

const char *go(uint16_t target) {
  if (stopped) return "stopped";
  if (!isSetUp) return "new";
  if (!within(target, low, high)) return "range";
  motion.goTo(target);
  return nullptr;
}

// He was turned by hand. Pulses would pull him back, so they end.
const char *place(uint16_t position) {
  if (!isSetUp) return "new";
  if (!within(position, SHORTEST, LONGEST)) return "range";
  if (motion.moving()) return "moving";
  motion.startAt(position);
  if (holdFrames) holdFrames = 1;
  return nullptr;
}

const char *obey(const Command &command) {
  if (command.is("SETUP", 5)) return setUp(command.values);
  if (command.is("GO", 1)) return go(command.values[0]);
  if (command.is("AT", 1)) return place(command.values[0]);
  if (command.is("HALT", 0)) {
    motion.brake(Motion::GENTLY);
  } else if (command.is("STOP", 0)) {
    stopped = true;
    motion.brake(Motion::HARD);
  } else if (command.is("RESUME", 0)) {
    stopped = false;
  } else if (!command.is("PING", 0)) {
    return "unknown";
  }
  return nullptr;
}

void answer(const Command &command) {
  silentFrames = 0;
  if (command.is("HELLO", 0)) {
    greet(command.sequence, "HELLO");
  } else if (const char *refusal = obey(command)) {
    Writer(command.sequence).word("NO").word(refusal).send();
  } else {
    sendStatus(command.sequence);
  }
}

void nextFrame() {
  if (silentFrames < SILENCE_FRAMES) {
    silentFrames++;
  } else {
    motion.brake(Motion::GENTLY);
  }
  if (motion.moving()) {
    const bool arrived = motion.step();
    pulse::send(motion.halfMicroseconds());
    holdFrames = HOLD_FRAMES;
    if (!motion.moving()) Writer(0).word(arrived ? "ARRIVED" : "HALTED").number(motion.position()).send();
  } else if (holdFrames && --holdFrames == 0) {
    pulse::rest();
  }
}

void setup() {
  pulse::begin();
  Serial.begin(115200);
  set_sleep_mode(SLEEP_MODE_IDLE);
  greet(0, "BOOT");
}

void loop() {
  if (pulse::frameIsDue()) nextFrame();
  if (!Serial.available()) {
    sleep_mode();  // until a byte comes, or the core's millisecond tick
  } else if (reader.take(Serial.read())) {
    answer(reader.command);
  }
}
