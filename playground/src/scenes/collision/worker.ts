import { serve } from '../../worker/serve';
import { Collision } from './simulation';

serve(() => new Collision());
