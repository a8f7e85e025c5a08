import { selfTest } from '../igra';
import { serve } from '../worker/serve';

const simulation = { selfTest };
export type SelfTest = typeof simulation;

serve(() => simulation);
