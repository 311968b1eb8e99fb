// How a question to `desk` fails, whatever carried it.

const PASSING = ["lost", "busy", "missing"];
const WORTH_ANOTHER_TRY = [...PASSING, "stopped", "timeout", "crashed"];

/** Its `code` is one of docs/errors.md, or "lost" if `desk` could not be reached. */
export class Failure extends Error {
  constructor({ code, message, ...facts }) {
    super(message);
    Object.assign(this, { code, facts });
  }
}

/** Whether it is no fault of what was asked, and will most likely go away by itself. */
export const isPassing = ({ code }) => PASSING.includes(code);

export const isWorthAnotherTry = ({ code }) => WORTH_ANOTHER_TRY.includes(code);

export const titleOf = (failure, otherwise = "That did not work") =>
  ({ lost: "No connection", busy: "Busy" })[failure.code] ?? otherwise;

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
