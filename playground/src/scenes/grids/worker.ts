import { serve } from '../../worker/serve';
import { Grids } from './simulation';

serve(() => new Grids());
