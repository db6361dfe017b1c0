import { createHmac } from "node:crypto";
import { channel } from "node:diagnostics_channel";
import { json, type TypedResponse } from "@remix-run/node";
import type { z } from "zod";
import type { Principal } from "~/domain/access/principal";
import type { Viewer } from "~/domain/accounts/sign-ins.server";
import { DomainError } from "~/domain/basics/errors";
import type { Upload } from "~/domain/submissions/uploads";
import { discardUploads } from "~/domain/submissions/uploads.server";
import { isDataRequest } from "~/internals/remix/data-request.server";
import { isDiskFault } from "~/platform/faults.server";
import { log } from "~/platform/log.server";
import { sessionSecret } from "~/platform/secrets.server";
import { type FormFailure, type FormValues, SECRET_FIELD, type Toast } from "../shared/messages";
import { pathOf } from "../shared/urls";
import { readForm, type SubmittedForm } from "./body.server";
import { isAnotherUsersForm } from "./form-key.server";
import type { Visit } from "./gate.server";
import { type Activity, limitAddress } from "./rate-limit.server";
import { statusOf } from "./refusals.server";
import { issueToast } from "./toast.server";
import { type Faults, validate } from "./validate.server";

/** What a form's handler gets beside its parsed values. */
export interface Submission<Actor extends Principal = Principal> {
  /** Pass this to the domain: it carries the key that makes a repeat harmless. */
  actor: Actor;
  files: Upload[];
}

export interface FormOptions {
  acceptsFiles?: boolean;
  /** For optional `files`: a failure without script, which empties that field, says so beside it. */
  remindsOfFiles?: boolean;
  /** The rate limit that the handler applies. A post that never gets that far counts toward it too. */
  countsAs?: Activity;
  /** Fields that a page may change by itself between two tries. A repeat is known without them. */
  incidentalFields?: readonly string[];
  /** The toast for invalid fields. By default the error summary speaks alone. */
  invalidToast?: (faults: Faults) => Toast | undefined;
  /** The title of the toast for a refused or failed change. "Error" by default. */
  failureTitle?: string;
  /** Such as "Failed to start session". Leads the cause in the toast, or stands for an unknown one. */
  failureText?: string;
  /** Stands for an unknown cause only. */
  unexpectedText?: string;
}

type VisitBy<Actor extends Principal> = Visit<Viewer | null, Actor>;
type Failed = TypedResponse<FormFailure>;

interface Problem extends Partial<Pick<FormFailure, "fieldErrors" | "message">> {
  status: number;
  toast?: Toast;
}

export interface FormHandler<Result extends Response, Actor extends Principal = Principal> {
  options: FormOptions;
  run: (visit: VisitBy<Actor>, form: SubmittedForm) => Promise<Result | Failed>;
}

const UNEXPECTED = "An unexpected error occurred";
export const FILES_DROPPED = "Your files were dropped. Please choose them again.";
const ANOTHER_USER =
  "This was not sent, because somebody else has signed in since the page was opened.";
const DISK_FAULT =
  "This could not be saved: the server's disk is full or failing. Please try again later.";

/** Publishes which forms an action has and which one a post names, for whoever counts them. */
const formChannel = channel("hourbank.form");

function withoutSecrets(values: FormValues): FormValues {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !SECRET_FIELD.test(name)));
}

function fail(values: FormValues, problem: Problem): Failed {
  const { status, fieldErrors = {}, message, toast } = problem;
  const failure: FormFailure = {
    formId: String(values._form ?? values.intent ?? ""),
    fieldErrors,
    repopulateFields: withoutSecrets(values),
    message,
    toast: toast && issueToast({ ...toast, tone: "error" }),
  };
  return json(failure, { status });
}

function problemOf(error: unknown, options: FormOptions): Problem {
  if (error instanceof Response) throw error;
  const { failureTitle: title = "Error", failureText } = options;
  if (!(error instanceof DomainError)) {
    log.error({ err: error }, "form failed");
    const unknownCause = options.unexpectedText ?? failureText ?? UNEXPECTED;
    const description = isDiskFault(error) ? DISK_FAULT : unknownCause;
    return { status: 500, message: description, toast: { title, description } };
  }

  const { message, field } = error;
  const lead = failureText?.endsWith(".") ? `${failureText} ` : `${failureText}: `;
  return {
    status: statusOf(error),
    ...(field ? { fieldErrors: { [field]: message } } : { message }),
    toast: { title, description: failureText ? lead + message : message },
  };
}

/** Counts a post that no handler will see. Past the limit, that becomes its problem. */
async function counted(visit: Visit, options: FormOptions, problem: Problem): Promise<Problem> {
  try {
    if (options.countsAs) await limitAddress(options.countsAs, visit.address);
    return problem;
  } catch (tooMany) {
    return problemOf(tooMany, options);
  }
}

function withFileReminder(problem: Problem): Problem {
  const cause = problem.fieldErrors?.files?.replace(/\.?$/, ". ") ?? "";
  return { ...problem, fieldErrors: { ...problem.fieldErrors, files: cause + FILES_DROPPED } };
}

/** Visitors to a cached page share a form key, so the user and the content count too. */
function submissionKey(
  visit: Visit,
  { values, files }: SubmittedForm,
  { incidentalFields = [] }: FormOptions,
): string | undefined {
  if (!values.formKey) return undefined;
  const digest = createHmac("sha256", sessionSecret());
  const content = Object.fromEntries(
    Object.entries(values).filter(([name]) => !incidentalFields.includes(name)),
  );
  digest.update(JSON.stringify([visit.user?.id, pathOf(visit.url), content]));
  for (const file of files) digest.update(file.name).update(file.digest);
  return digest.digest("hex");
}

/**
 * One form: its schema and what to do with valid values. Invalid values and a `DomainError` are
 * answered with the messages and with what was typed.
 */
export function form<Values, Result extends Response, Actor extends Principal = Principal>(
  schema: z.ZodType<Values, z.ZodTypeDef, unknown>,
  handle: (values: Values, submission: Submission<Actor>) => Promise<Result>,
  options: FormOptions = {},
): FormHandler<Result, Actor> {
  async function run(visit: VisitBy<Actor>, submitted: SubmittedForm): Promise<Result | Failed> {
    const { values, files, fileError } = submitted;
    const losesFiles = (files.length > 0 || Boolean(fileError)) && !isDataRequest(visit.request);
    function refuse(problem: Problem): Failed {
      return fail(
        values,
        options.remindsOfFiles && losesFiles ? withFileReminder(problem) : problem,
      );
    }

    if (fileError) return refuse(await counted(visit, options, problemOf(fileError, options)));
    const parsed = await validate(schema, values);
    if (parsed.faults) {
      const { fieldErrors } = parsed.faults;
      const toast = options.invalidToast?.(parsed.faults);
      return refuse(await counted(visit, options, { status: 400, fieldErrors, toast }));
    }
    const actor = { ...visit.actor, submissionKey: submissionKey(visit, submitted, options) };
    try {
      return await handle(parsed.data, { actor, files });
    } catch (error) {
      return refuse(problemOf(error, options));
    }
  }
  return { options, run };
}

type ResultOf<Handler> = Handler extends FormHandler<infer Result, never> ? Result : never;

/**
 * Reads the request and runs the form that its `intent` field names. A form with no intent goes
 * to the first handler.
 */
export async function handleForms<
  Actor extends Principal,
  Handlers extends Record<string, FormHandler<Response, Actor>>,
>(visit: VisitBy<Actor>, handlers: Handlers): Promise<ResultOf<Handlers[keyof Handlers]> | Failed> {
  const all = Object.values(handlers);
  // A post that cannot be told from the others counts against whichever of them has a limit.
  const countsAs = all.find(({ options }) => options.countsAs)?.options.countsAs;
  async function refuse(error: unknown, values: FormValues): Promise<Failed> {
    return fail(values, await counted(visit, { countsAs }, problemOf(error, {})));
  }

  let submitted: SubmittedForm;
  try {
    const acceptsFiles = all.some(({ options }) => options.acceptsFiles);
    submitted = await readForm(visit.request, acceptsFiles);
  } catch (error) {
    return refuse(error, {});
  }

  try {
    if (isAnotherUsersForm(visit.user, submitted.values)) {
      return await refuse(new DomainError(ANOTHER_USER, { code: "forbidden" }), {});
    }
    const { intent } = submitted.values;
    formChannel.publish({ request: visit.request, intents: Object.keys(handlers), intent });
    const handler = intent ? new Map(Object.entries(handlers)).get(String(intent)) : all[0];
    if (!handler)
      return await refuse(new DomainError("That action is not known."), submitted.values);
    return (await handler.run(visit, submitted)) as ResultOf<Handlers[keyof Handlers]> | Failed;
  } finally {
    await discardUploads(submitted.files);
  }
}

/** For a route with a single form. */
export function handleForm<Values, Result extends Response, Actor extends Principal>(
  visit: VisitBy<Actor>,
  schema: z.ZodType<Values, z.ZodTypeDef, unknown>,
  handle: (values: Values, submission: Submission<Actor>) => Promise<Result>,
  options?: FormOptions,
): Promise<Result | Failed> {
  return handleForms(visit, { submit: form(schema, handle, options) });
}

/** An `invalidToast` that shows only when a required field was left empty. */
export function whenMissing(toast: Toast): FormOptions["invalidToast"] {
  return ({ hasMissing }) => (hasMissing ? toast : undefined);
}
