// Moves a position towards its target a frame at a time, within a speed and an acceleration.
#pragma once

#include <Arduino.h>

class Motion {
 public:
  enum Braking : uint8_t { NOT = 0, GENTLY = 1, HARD = 4 };  // times the usual acceleration

  void startAt(uint16_t microseconds) { at = goal = microseconds * UNIT; }

  // In microseconds of pulse a second, and a second squared.
  void setPace(uint16_t speed, uint16_t acceleration) {
    fastest = speed * UNIT / FRAMES;
    push = acceleration;
  }

  void goTo(uint16_t microseconds) {
    goal = microseconds * UNIT;
    braking = NOT;
    underWay = true;
  }

  void brake(Braking how) { braking = max(braking, how); }

  // True if this step arrives at the target.
  bool step() {
    if (braking) {
      velocity -= constrain(velocity, -braking * push, braking * push);
      at += velocity;
      underWay = velocity != 0;
      return false;
    }
    const int8_t towards = goal >= at ? 1 : -1;
    const int32_t left = (goal - at) * towards;
    const int32_t speed = velocity * towards;
    if (left <= push && abs(speed) <= push) {
      at = goal;
      velocity = 0;
      underWay = false;
      return true;
    }
    int32_t next = min(speed + push, fastest);
    if (stoppingDistance(next) > left) next = speed;
    if (stoppingDistance(next) > left) next = speed - push;
    velocity = next * towards;
    at += velocity;
    return false;
  }

  bool moving() const { return underWay; }
  uint16_t position() const { return (at + UNIT / 2) / UNIT; }
  uint16_t target() const { return goal / UNIT; }
  uint16_t halfMicroseconds() const { return (at + UNIT / 4) / (UNIT / 2); }

 private:
  static const int32_t FRAMES = 50;
  // Parts of a microsecond, chosen so that an acceleration a second squared is the same number a frame squared.
  static const int32_t UNIT = FRAMES * FRAMES;

  // One step at this speed, and then braking to a standstill.
  int32_t stoppingDistance(int32_t speed) const {
    if (speed <= 0) return 0;
    const int32_t steps = (speed + push - 1) / push;
    return steps * speed - push * (steps * (steps - 1) / 2);
  }

  int32_t at = 0, goal = 0, velocity = 0;
  int32_t fastest = 0, push = 0;
  Braking braking = NOT;
  bool underWay = false;
};
