import { answerWith } from "~/platform/isolated-task";
import { DomainError } from "../../basics/errors";
import { readBusyTimes } from "./read.server";

answerWith(readBusyTimes, DomainError);
