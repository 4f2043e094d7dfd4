// Telling a browser that it is too old. This is no module and has no modern syntax, so that any browser can run it.

// The newest things that the pages need: Safari 16, Chrome 108 and Firefox 121 each brought the last of them.
if (!(HTMLFormElement.prototype.requestSubmit && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh")))
  document.getElementById("old-browser").removeAttribute("hidden");
