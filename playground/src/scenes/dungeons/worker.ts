import { serve } from '../../worker/serve';
import { dungeons } from './simulation';

serve(() => dungeons);
