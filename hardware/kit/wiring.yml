# Emberwatch's wiring, for WireViz. A test holds these pins against the code.
options:
  fontname: DejaVu Sans
  color_mode: full

connectors:
  Pi:
    type: Raspberry Pi 4 or 5, 40-pin header
    pins: [11, 13, 15, 14, 29, 31, 33, 34, 37, 39]
    pinlabels: [GPIO17, GPIO27, GPIO22, GND, GPIO5, GPIO6, GPIO13, GND, GPIO26, GND]
    show_pincount: false
  Next: &button
    type: Push button, normally open
    pinlabels: [next, GND]
    show_pincount: false
  Undo: {<<: *button, pinlabels: [undo, GND]}
  Stop: {<<: *button, pinlabels: [stop, GND]}
  Light:
    type: RGB LED, common cathode
    pinlabels: [red, green, blue, GND]
    show_pincount: false
    notes: 330 Ω in series with each colour
  Buzzer:
    type: Active piezo buzzer, 3.3 V, under 10 mA
    pinlabels: [buzzer, GND]
    show_pincount: false
  Arduino:
    type: Uno or Nano
    pins: [D10, GND]
    show_pincount: false
    notes: USB to the Pi. Nothing on its 5V pin
  Supply:
    type: 5 to 6 V, 2.5 A or more, for the servo alone
    pins: [plus, minus]
    show_pincount: false
    notes: 470 µF across it, near the servo
  Servo:
    type: Positional hobby servo
    pinlabels: [signal, power, GND]
    show_pincount: false

cables:
  Signal: {colors: [OG, BK], show_name: false, show_wirecount: false}
  Power: {colors: [RD, BK], show_name: false, show_wirecount: false}
  Buttons: {colors: [WH, BK, YE, BK, VT, BK], show_name: false, show_wirecount: false}
  Colours: {colors: [RD, GN, BU, BK], show_name: false, show_wirecount: false}
  Sound: {colors: [GY, BK], show_name: false, show_wirecount: false}

connections:
  - [Arduino: [D10, GND], Signal: [1, 2], Servo: [signal, GND]]
  - [Supply: [plus, minus], Power: [1, 2], Servo: [power, GND]]
  - [Pi: [11, 14], Buttons: [1, 2], Next: [next, GND]]
  - [Pi: [13, 14], Buttons: [3, 4], Undo: [undo, GND]]
  - [Pi: [15, 14], Buttons: [5, 6], Stop: [stop, GND]]
  - [Pi: [29, 31, 33, 34], Colours: [1, 2, 3, 4], Light: [red, green, blue, GND]]
  - [Pi: [37, 39], Sound: [1, 2], Buzzer: [buzzer, GND]]
