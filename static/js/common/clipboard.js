// Copying a field's text.

/** The clipboard API exists only on HTTPS and localhost, and a browser may refuse it this long after the click. */
export async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.select();
    return document.execCommand("copy");
  }
}
