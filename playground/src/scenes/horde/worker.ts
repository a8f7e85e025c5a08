import { serve } from '../../worker/serve';
import { Horde } from './simulation';

serve(() => new Horde());
