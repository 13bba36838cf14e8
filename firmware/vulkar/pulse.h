// The servo's pulse on pin 10, at 50 Hz. Timer 1 makes both edges itself, so no interrupt can stretch one.
#pragma once

#include <Arduino.h>

namespace pulse {

const uint8_t PIN = 10;                 // OC1B
const uint16_t FRAME = 40000;           // in the timer's half microseconds
const uint16_t QUIET_FROM = 6000;       // even the longest pulse is over by then
const uint16_t QUIET_UNTIL = FRAME - 4000;

inline void begin() {
  digitalWrite(PIN, LOW);
  pinMode(PIN, OUTPUT);
  // Fast PWM that counts up to OCR1A (mode 15). simavr cannot follow the more usual mode 14.
  TCCR1B = 0;
  TCCR1A = _BV(WGM11) | _BV(WGM10);
  TCCR1B = _BV(WGM13) | _BV(WGM12);
  OCR1A = FRAME - 1;
  TCCR1B |= _BV(CS11);
}

// True once a frame, while the pin is low: switching it on or off then cannot leave a part of a pulse.
inline bool frameIsDue() {
  if (!(TIFR1 & _BV(TOV1))) return false;
  const uint16_t now = TCNT1;
  if (now < QUIET_FROM || now > QUIET_UNTIL) return false;
  TIFR1 = _BV(TOV1);
  return true;
}

inline void send(uint16_t halfMicroseconds) {
  OCR1B = halfMicroseconds - 1;
  TCCR1A |= _BV(COM1B1);
}

inline void rest() { TCCR1A &= ~_BV(COM1B1); }

}  // namespace pulse
