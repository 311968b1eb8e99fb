// Lets a test change or hold back what the site's worker says to the page.

// As in a private window, the files then come from the host.
navigator.serviceWorker.register = () => Promise.reject(new DOMException("", "SecurityError"));

window.tapped = { worker: null, isIdle: false, lateness: 0, overlooked: null };

window.Worker = class extends Worker {
  constructor(...given) {
    super(...given);
    Object.assign(tapped, { worker: this, isIdle: false });
  }

  postMessage(message) {
    if (message.asked) tapped.isIdle = false;
    super.postMessage(message);
  }

  terminate() {
    this.isGone = true;
    super.terminate();
  }

  set onmessage(hear) {
    super.onmessage = ({ data }) => {
      const part = JSON.parse(data.part ?? "{}");
      if (part.sheet?.number === tapped.overlooked) {
        data.part = JSON.stringify({ sheet: { ...part.sheet, slots: [] } });
      }
      setTimeout(() => {
        if (this.isGone) return;
        tapped.isIdle = !data.part;
        hear({ data });
      }, tapped.lateness);
    };
  }
};
