// A worker that answers after a pause. A page's own timers fire once a second while its window is covered.
self.onmessage = (event) => setTimeout(() => self.postMessage(null), event.data);
