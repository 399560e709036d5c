// The pages are also read as Markdown, where a heading's anchor is "kept-files" and not Doxia's
// "Kept_files". This gives each heading that anchor too, so that one link serves both.
for (const heading of document.querySelectorAll("main :is(h1, h2, h3, h4)")) {
  const id = heading.textContent.trim().toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-");
  if (!document.getElementById(id)) {
    heading.id = id;
    if (decodeURIComponent(location.hash) === "#" + id) {
      heading.scrollIntoView();
    }
  }
}
