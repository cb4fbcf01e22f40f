import type { Task, TaskChange, ToolCall } from "./moment";

export const TASK_LIMIT = 500;

/** What a call that succeeded did to the task list. */
export const taskChangeOf = ({ tasks, result }: ToolCall): TaskChange | undefined =>
  tasks?.op === "add" ? { ...tasks, id: result?.taskId } : tasks;

export function applyTaskChange(tasks: readonly Task[], change: TaskChange): readonly Task[] {
  if (change.op === "list") return change.tasks.slice(0, TASK_LIMIT);
  const { id, title } = change;
  const named = { ...(id !== undefined && { id }), ...(title !== undefined && { title }) };
  if (change.op === "add") return [...tasks.slice(1 - TASK_LIMIT), { ...named, state: "open" }];
  // Not every hook shows a new task's id. The counts are the same whichever of those tasks is meant.
  const task = tasks.find((one) => one.id === id) ?? tasks.find((one) => one.id === undefined);
  const state = change.state ?? task?.state;
  if (!task || !state) return tasks;
  return tasks.flatMap((one) => (one !== task ? one : state === "dropped" ? [] : { ...task, ...named, state }));
}
