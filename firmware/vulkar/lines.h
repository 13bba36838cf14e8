// Reading and writing lines of the form "$12 GO 1500*CRC", in fixed buffers and without waiting.
#pragma once

#include <Arduino.h>

const uint8_t LONGEST_LINE = 48;  // between the dollar and the line's end
const uint8_t CHECK_DIGITS = 8;

// The CRC-32 of zip files, in hexadecimal. Sixteen bits would let one damaged line in 65,536 through.
inline void checksum(const char *text, uint8_t length, char *digits) {
  uint32_t crc = 0xFFFFFFFF;
  for (uint8_t i = 0; i < length; i++) {
    crc ^= (uint8_t)text[i];
    for (uint8_t bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ 0xEDB88320 : crc >> 1;
  }
  crc = ~crc;
  for (uint8_t place = CHECK_DIGITS; place--; crc >>= 4) digits[place] = "0123456789ABCDEF"[crc & 15];
}

struct Command {
  static const uint8_t MOST_VALUES = 5;
  uint16_t sequence;
  const char *word;
  uint16_t values[MOST_VALUES];
  uint8_t count;

  bool is(const char *name, uint8_t valueCount) const { return count == valueCount && strcmp(word, name) == 0; }
};

class Reader {
 public:
  Command command;

  // True when this character completes a sound line, which is then in `command`. All else is ignored in silence.
  bool take(char next) {
    if (next == '$') {
      length = 0;
      open = true;
    } else if (open && (next == '\n' || next == '\r')) {
      open = false;
      return isSound() && parse();
    } else if (open && next >= ' ' && next <= '~' && length < LONGEST_LINE) {
      text[length++] = next;
    } else {
      open = false;
    }
    return false;
  }

 private:
  bool isSound() {
    if (length <= CHECK_DIGITS) return false;
    const uint8_t star = length - CHECK_DIGITS - 1;
    if (text[star] != '*') return false;
    char digits[CHECK_DIGITS];
    checksum(text, star, digits);
    text[star] = '\0';
    return memcmp(digits, text + star + 1, CHECK_DIGITS) == 0;
  }

  bool parse() {
    char *rest = text;
    if (!number(strsep(&rest, " "), command.sequence) || !rest) return false;
    command.word = strsep(&rest, " ");
    for (command.count = 0; rest; command.count++) {
      if (command.count == Command::MOST_VALUES || !number(strsep(&rest, " "), command.values[command.count])) {
        command.word = "";  // answered as an unknown command
        break;
      }
    }
    return true;
  }

  // At most four digits, so that no value can wrap round into range.
  static bool number(const char *digits, uint16_t &value) {
    const size_t count = strlen(digits);
    if (count == 0 || count > 4 || strspn(digits, "0123456789") != count) return false;
    value = atoi(digits);
    return true;
  }

  char text[LONGEST_LINE];
  uint8_t length = 0;
  bool open = false;
};

class Writer {
 public:
  explicit Writer(uint16_t sequence) { utoa(sequence, text, 10); }

  Writer &word(const char *next) {
    strlcat(text, " ", sizeof text);
    strlcat(text, next, sizeof text);
    return *this;
  }

  Writer &number(uint16_t value) {
    char digits[6];
    return word(utoa(value, digits, 10));
  }

  // A line that does not fit the transmit buffer is dropped, as waiting would stall the servo. The host asks again.
  void send() {
    const uint8_t length = strlen(text);
    if (Serial.availableForWrite() < length + CHECK_DIGITS + 3) return;
    char digits[CHECK_DIGITS];
    checksum(text, length, digits);
    Serial.write('$');
    Serial.write(text);
    Serial.write('*');
    Serial.write(digits, CHECK_DIGITS);
    Serial.write('\n');
  }

 private:
  char text[LONGEST_LINE];
};
