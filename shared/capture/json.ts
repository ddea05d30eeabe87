import { cutOff, foreign } from './refusals';

/** `maestro hierarchy` prints the device's name first, so JSON may start on any line. */
export const JSON_START = /^[ \t]*(\{\s*["}]|\[\s*[{\]])/m;

const CAPTURE_KEY = /"(views|a11y_tree|attributes|hierarchyRoot|metadata|ui_schema|activity|bbox_pixels)"\s*:\s*[[{]/;

export function parseJson(text: string): unknown {
  try {
    // A shell prompt or a Markdown fence may follow it.
    return JSON.parse(
      text.slice(Math.max(0, text.search(JSON_START)), Math.max(text.lastIndexOf('}'), text.lastIndexOf(']')) + 1),
    );
  } catch {
    throw CAPTURE_KEY.test(text) ? cutOff('its JSON does not parse') : foreign('it is not valid JSON');
  }
}
