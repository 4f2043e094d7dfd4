// Reading a submitted form.

/** With the button that was pressed. Safari before 16.4 ignores it as an argument of FormData. */
export function submittedFields({ target, submitter }) {
  const fields = new FormData(target);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  return fields;
}
