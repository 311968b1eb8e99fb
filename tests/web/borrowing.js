// Gives the site a worker that an earlier test has started, as that takes seconds. See lending.js.
// A test can also change or hold back what the worker says to the page.

if (location.pathname.endsWith("/")) {
  // As in a private window, the files then come from the host.
  navigator.serviceWorker.register = () => Promise.reject(new DOMException("", "SecurityError"));

  const Channel = BroadcastChannel; // A test may take it from the page.
  window.tapped = { worker: null, isIdle: false, lateness: 0, overlooked: null };

  window.Worker = class {
    #channel = new Channel("workers");
    #name = crypto.randomUUID();

    constructor(url) {
      Object.assign(tapped, { worker: this, isIdle: false });
      this.#channel.onmessage = ({ data: { to, data, hasFailed } }) => {
        if (to !== this.#name) return;
        if (hasFailed) this.fail();
        else setTimeout(() => this.#hear(data), tapped.lateness);
      };
      addEventListener("pagehide", () => this.#tell({ isLeft: true }));
      this.#tell({ url: `${url}` });
    }

    postMessage(message) {
      if (message.asked) tapped.isIdle = false;
      this.#tell({ message });
    }

    terminate() {
      this.#tell({ isEnded: true });
      this.onmessage = null;
    }

    fail() {
      this.onerror(new Event("error"));
    }

    #tell(news) {
      this.#channel.postMessage({ from: this.#name, ...news });
    }

    #hear(data) {
      const { sheet } = JSON.parse(data.part ?? "{}");
      if (sheet?.number === tapped.overlooked) {
        data.part = JSON.stringify({ sheet: { ...sheet, slots: [] } });
      }
      if (!this.onmessage) return;
      tapped.isIdle = !data.part;
      this.onmessage({ data });
    }
  };
}
