// A classic script that any browser can run. Unless the page shows signs of life (see device.js),
// it is loaded again and again, but only while the server is there to answer. So is a page whose
// files a server of another release could not give it, once that loses nothing.
/* eslint no-var: off */
(function () {
  var CHECK_MS = 5000;
  // After an outage, a page that has worked gets this many checks in which to reconnect by itself.
  var PATIENCE = 3;
  var isAlive = false;
  var isOutdated = false;
  var patience = 0;
  /** @type {Element | null} */
  var typedIn = null;

  /** @param {Element} link */
  function hasFailed(link) {
    try {
      return !(/** @type {any} */ (link).sheet.cssRules.length);
    } catch (_) {
      return true;
    }
  }

  /** Something is half typed, here or in a framed calculator, or an action waits to be sent. */
  function hasUnsaved() {
    var isTyping =
      typedIn && (typedIn === document.activeElement || typedIn.closest("dialog[open]"));
    return Boolean(
      isTyping || document.querySelector('[data-show="waiting"]:not(:empty), #deal[open] iframe'),
    );
  }

  function isRenewable() {
    return isOutdated && !hasUnsaved();
  }

  function reloadIfAnswered() {
    var probe = new XMLHttpRequest();
    var snapshot = /** @type {Element} */ (document.getElementById("snapshot"));
    var code = JSON.parse(String(snapshot.textContent)).code;
    probe.open("HEAD", "/api/games/" + code + "?at=" + Date.now());
    probe.timeout = CHECK_MS;
    probe.onload = function () {
      var isAnswered = probe.status === 200 || probe.status === 404;
      if (isAnswered && (isRenewable() || (!isAlive && patience-- <= 0))) location.reload();
    };
    probe.send();
  }

  window.addEventListener("alive", function () {
    isAlive = true;
    patience = PATIENCE;
  });

  window.addEventListener("input", function (event) {
    typedIn = /** @type {Element} */ (event.target);
  });

  window.addEventListener("outdated", function (event) {
    isOutdated = true;
    if (hasUnsaved()) event.preventDefault();
  });

  window.addEventListener("load", function () {
    var sheets = document.querySelectorAll('link[rel="stylesheet"][href^="/assets/"]');
    isOutdated = isOutdated || [].some.call(sheets, hasFailed);
    setInterval(function () {
      if ((isRenewable() || !isAlive) && !document.hidden) reloadIfAnswered();
      isAlive = false;
    }, CHECK_MS);
  });
})();
