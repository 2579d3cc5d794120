/** A ref for the button that replaces a closed form. It takes the focus only if that has not moved on meanwhile. */
export function reclaimFocus(button: HTMLElement | null) {
  if (document.activeElement === document.body) button?.focus();
}
