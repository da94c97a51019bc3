// Runs inline before any other script, and before the first paint so that no theme flashes.
document.documentElement.classList.add("scripted");
try {
  // If a page on disk opens localStorage before Chromium has registered that page, it gets an empty
  // store that saves nothing. Asking for cookies, of which the book has none, waits until it has.
  document.cookie;
  const theme = localStorage.getItem("shrinkage-theme");
  if (theme === "light" || theme === "dark") document.documentElement.dataset.theme = theme;
} catch {} // storage may be blocked
