// Starts the page if the browser can run it, and else says so. Any browser can parse this file.

(() => {
  var TOO_OLD = "This browser is too old for Sudoku Lens: update it, or use another.";
  var INSECURE = "Sudoku Lens must be opened by HTTPS.";
  var site = document.currentScript.src.replace(/[^/]*$/, "site.js");

  function refuse(cause) {
    var words = document.createElement("p");
    words.setAttribute("role", "alert");
    words.className = "column";
    words.textContent = cause;
    document.body.textContent = "";
    document.body.appendChild(words);
  }

  function begin() {
    var script = document.createElement("script");
    script.type = "module";
    script.src = site;
    document.head.appendChild(script);
  }

  if (!(window.OffscreenCanvas && window.WebAssembly && [].findLast)) return refuse(TOO_OLD);
  if (!window.isSecureContext) return refuse(INSECURE);
  var has = window.wasmFeatureDetect;
  Promise.all([has.simd(), has.exceptions(), has.gc()]).then((features) =>
    features.every(Boolean) ? begin() : refuse(TOO_OLD),
  );
})();
