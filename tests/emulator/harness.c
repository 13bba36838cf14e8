// Runs a firmware in simavr as an Uno behind a pty, and measures the pulse on pin 10.
//
//     harness FIRMWARE.elf BOOT_SECONDS SPEED
//
// A .hex file in place of the firmware is taken for a bootloader, on a chip that is otherwise blank.
// Prints "port PATH", then "boot SECONDS" and "pulse SECONDS MICROSECONDS" on the chip's own clock.
// An "r" on standard input resets the chip, as a brown-out would, and an "e" prints "echo".
// A capital letter seeds noise, which from then on damages one byte in 300, both ways.
// The end of standard input ends the run.
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#include <avr_ioport.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>
#include <sim_hex.h>

#define HERTZ 16000000.0
#define SLICE 0.002

static avr_t *avr;
static int pty;
static bool uart_full, pin_high, port_open, noisy;
static avr_cycle_count_t rose_at;
static double lost_time;  // spent in the bootloader, or before a reset

static double chip_time(avr_cycle_count_t cycle) { return lost_time + cycle / HERTZ; }

static double wall_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

static void on_pin(avr_irq_t *irq, uint32_t value, void *unused) {
  bool high = value & 1;
  if (high == pin_high) return;  // simavr repeats levels
  pin_high = high;
  if (high) {
    rose_at = avr->cycle;
  } else {
    printf("pulse %.7f %.3f\n", chip_time(rose_at), (avr->cycle - rose_at) / HERTZ * 1e6);
  }
}

static unsigned char through_wire(unsigned char byte) { return noisy && rand() % 300 == 0 ? byte ^ 1 << rand() % 8 : byte; }

static void on_byte(avr_irq_t *irq, uint32_t value, void *unused) {
  char byte = through_wire(value);
  if (port_open && write(pty, &byte, 1) < 0) return;  // nobody is reading: lost, as on a wire
}

static void on_flow(avr_irq_t *irq, uint32_t value, void *full) { uart_full = full != NULL; }

// simavr would sleep in real time; the main loop does the pacing instead.
static void skip_sleep(avr_t *chip, avr_cycle_count_t cycles) {}

static void log_errors(avr_t *chip, const int level, const char *format, va_list values) {
  if (level == LOG_ERROR) vfprintf(stderr, format, values);
}

static avr_irq_t *uart(int line) { return avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), line); }

// A bootloader runs first, and what is sent meanwhile is lost.
static void boot(double seconds) {
  double now = chip_time(avr->cycle);
  avr_reset(avr);
  avr_regbit_set(avr, avr->reset_flags.extrf);  // a bootloader waits for an upload only after the reset pin
  lost_time = now + seconds - avr->cycle / HERTZ;
  uint32_t flags = 0;  // no echo to the console, no sleeping on an empty buffer
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
  uart_full = pin_high = false;
  usleep(seconds * 1e6);
  char lost[256];
  while (read(pty, lost, sizeof lost) > 0) continue;
  printf("boot %.7f\n", chip_time(avr->cycle));
}

static void open_pty(void) {
  pty = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  if (pty < 0 || grantpt(pty) || unlockpt(pty)) perror("pty"), exit(1);
  // Having been opened and closed once, it reports a hang-up whenever nobody has it open.
  int far_end = open(ptsname(pty), O_RDWR | O_NOCTTY);
  struct termios raw;
  tcgetattr(far_end, &raw);
  cfmakeraw(&raw);
  tcsetattr(far_end, TCSANOW, &raw);
  close(far_end);
}

static void load(const char *path) {
  static elf_firmware_t firmware;
  avr_global_logger_set(log_errors);
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  if (strcmp(path + strlen(path) - 4, ".hex") == 0) {
    ihex_chunk_p chunks;
    int count = read_ihex_chunks(path, &chunks);
    if (count <= 0) exit(1);
    for (int i = 0; i < count; i++) memcpy(avr->flash + chunks[i].baseaddr, chunks[i].data, chunks[i].size);
    avr->reset_pc = chunks[0].baseaddr;
    avr->codeend = avr->flashend;
  } else {
    if (elf_read_firmware(path, &firmware)) exit(1);
    avr_load_firmware(avr, &firmware);
  }
  avr->frequency = HERTZ;
  avr->sleep = skip_sleep;
  avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('B'), 2), on_pin, NULL);
  avr_irq_register_notify(uart(UART_IRQ_OUTPUT), on_byte, NULL);
  avr_irq_register_notify(uart(UART_IRQ_OUT_XON), on_flow, NULL);
  avr_irq_register_notify(uart(UART_IRQ_OUT_XOFF), on_flow, avr);
}

// A pty has no speed, so what is sent at the wrong one is dropped here. The registers are UBRR0 and UCSR0A's U2X0.
static bool speeds_agree(void) {
  struct termios line;
  tcgetattr(pty, &line);
  double baud = HERTZ / (avr->data[0xC0] & 2 ? 8 : 16) / (avr->data[0xC4] + 256 * avr->data[0xC5] + 1);
  return cfgetospeed(&line) == (baud < 80000 ? B57600 : B115200);
}

static void run_slice(void) {
  unsigned char byte;
  while (!uart_full && read(pty, &byte, 1) == 1) {
    if (!avr->reset_pc || speeds_agree()) avr_raise_irq(uart(UART_IRQ_INPUT), through_wire(byte));
  }
  for (avr_cycle_count_t end = avr->cycle + SLICE * HERTZ; avr->cycle < end;) {
    int state = avr_run(avr);
    if (state == cpu_Done || state == cpu_Crashed) fprintf(stderr, "The firmware crashed.\n"), exit(1);
  }
}

int main(int count, char **arguments) {
  if (count != 4) return fprintf(stderr, "usage: harness FIRMWARE.elf BOOT_SECONDS SPEED\n"), 2;
  double boot_seconds = atof(arguments[2]), speed = atof(arguments[3]);
  setvbuf(stdout, NULL, _IOLBF, 0);
  load(arguments[1]);
  open_pty();
  printf("port %s\n", ptsname(pty));

  bool started = false;
  for (double due = wall_time();;) {
    struct pollfd watched[] = {{STDIN_FILENO, POLLIN, 0}, {pty, 0, 0}};
    poll(watched, 2, 0);
    char order = 0;
    if (watched[0].revents && read(STDIN_FILENO, &order, 1) <= 0) return 0;
    if (order == 'e') puts("echo");
    if (order >= 'A' && order <= 'Z') srand(order), noisy = true;
    bool was_open = port_open;
    port_open = !(watched[1].revents & POLLHUP);
    // A pty has no DTR line, so being opened stands in for it.
    if ((port_open && !was_open) || order == 'r') {
      boot(boot_seconds);
      started = true;
    }
    if (started) run_slice();
    // Time lost on a busy machine is not caught up: to the chip, that would look like a silent host.
    double now = wall_time();
    due = (due < now - 0.02 ? now : due) + SLICE / speed;
    if (due > now) usleep((due - now) * 1e6);
  }
}
