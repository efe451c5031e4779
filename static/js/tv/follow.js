// A classic script that any TV can run. It loads /tv again when that has something else to show,
// and so only while the server is there to answer.
/* eslint no-var: off */
(function () {
  var CHECK_MS = 3000;
  var shown = /** @type {Element} */ (document.querySelector("script[data-shown]")).getAttribute(
    "data-shown",
  );

  /**
   * @param {string} id
   * @param {boolean} isTrue
   */
  function say(id, isTrue) {
    var notice = document.getElementById(id);
    if (notice) notice.hidden = !isTrue;
  }

  /** @param {XMLHttpRequest} answer */
  function hasChanged(answer) {
    if (answer.status !== 200) return answer.status === 403;
    var now = JSON.parse(answer.responseText);
    return (now.game || now.code) !== shown;
  }

  function check() {
    var probe = new XMLHttpRequest();
    probe.open("GET", "/api/tv?at=" + Date.now());
    probe.timeout = 3 * CHECK_MS;
    probe.onloadend = function () {
      setTimeout(check, CHECK_MS);
      say("tv-unanswered", probe.status === 0);
      say("tv-no-cookies", probe.status === 401);
      if (hasChanged(probe)) location.reload();
    };
    probe.send();
  }

  setTimeout(check, CHECK_MS);
})();
