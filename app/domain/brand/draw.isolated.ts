import { answerWith } from "~/platform/isolated-task";
import { DomainError } from "../basics/errors";
import { drawStandIns } from "./draw.server";

answerWith(drawStandIns, DomainError);
