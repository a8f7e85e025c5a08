import { serve } from '../../worker/serve';
import { Games } from './simulation';

serve(() => new Games());
