// Runs in a tab of its own, and lends the site's workers to the other tabs. See borrowing.js.

(() => {
  const channel = new BroadcastChannel("workers");
  let workers = [];

  function started(url) {
    const worker = Object.assign(new Worker(url, { type: "module" }), { isBusy: true });
    worker.onmessage = ({ data }) => {
      worker.isBusy = Boolean(data.part);
      channel.postMessage({ to: worker.borrower, data });
    };
    worker.onerror = () => channel.postMessage({ to: worker.borrower, hasFailed: true });
    workers.push(worker);
    return worker;
  }

  function lend(borrower, url) {
    const warm = workers.find((worker) => !worker.borrower);
    (warm ?? started(url)).borrower = borrower;
    if (warm) channel.postMessage({ to: borrower, data: { ready: true } });
  }

  function end(worker) {
    worker.terminate();
    workers = workers.filter((other) => other !== worker);
  }

  function takeBack(worker) {
    if (worker.isBusy) end(worker);
    worker.borrower = null;
  }

  channel.onmessage = ({ data: { from, url, message, isEnded, isLeft } }) => {
    const worker = workers.find(({ borrower }) => borrower === from);
    if (url) lend(from, url);
    else if (worker && isEnded) end(worker);
    else if (worker && isLeft) takeBack(worker);
    else if (worker && message) {
      worker.isBusy ||= Boolean(message.asked);
      worker.postMessage(message);
    }
  };

  window.takeAllBack = () => workers.forEach(takeBack);
  window.endAll = () => workers.forEach(end);
})();
