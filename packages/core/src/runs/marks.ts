/** Of a run that `runs.import` stored. It is a whole conversation, so the tool errors in its history are its own. */
export interface Imported {
  /** It came with no date, so it cannot show that a failure came back. */
  isUndated?: boolean | undefined;
  /** The key of the cause for which it was chosen to be learned from. */
  chosenFor?: string | undefined;
  /** The run that the Reflector is shown beside it. */
  successId?: string | undefined;
}

/** How a run stands in one group of failures. */
export interface Membership {
  groupId: string;
  /** The key of its cause. */
  key: string;
  times: number;
  /** Its lesson is about this cause. */
  isTeacher?: boolean | undefined;
}
