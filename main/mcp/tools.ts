import { ACTION_TOOLS } from './action-tools';
import { FACT_TOOLS } from './fact-tools';
import { FLOW_TOOLS } from './flow-tools';
import { PRIVILEGED_TOOLS } from './privileged-tools';
import { PULL_FILE } from './pull-file';
import { SCREEN_TOOLS } from './screen-tools';
import type { Tool } from './tool';

/** The one table of tools. The MCP server serves it, and `tapscope phone` makes a command of each. */
export function toolsFor({ allowShell }: { allowShell?: boolean }): Tool[] {
  return [
    ...FACT_TOOLS,
    PULL_FILE,
    ...SCREEN_TOOLS,
    ...ACTION_TOOLS,
    ...FLOW_TOOLS,
    ...(allowShell ? PRIVILEGED_TOOLS : []),
  ];
}
