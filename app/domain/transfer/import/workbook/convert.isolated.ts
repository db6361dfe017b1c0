import { answerWith } from "~/platform/isolated-task";
import { DomainError } from "../../../basics/errors";
import { convertWorkbook } from "./convert.server";

answerWith(convertWorkbook, DomainError);
