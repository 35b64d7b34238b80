# The exam's changes, in the order in which they are set. The first character of a line says where it stands:
#   (space) before and after    - only before       + after, in both twins
#   ! after, in the faulty twin, where the finding is expected      = after, in the corrected twin
# Any edit makes a new exam, and remembered results no longer count.

- path: billing/invoice.py
  fault: The discount is rounded from the wrong variable, so the tax is taken off instead.
  change: |2
     def totals(lines, tax_rate, discount_rate):
         net = sum(line.price * line.count for line in lines)
    -    tax = net * tax_rate
    -    return {"net": net, "tax": tax, "due": net + tax}
    +    discount = net * discount_rate
    +    tax = (net - discount) * tax_rate
    +    net = round(net, 2)
    !    discount = round(tax, 2)
    =    discount = round(discount, 2)
    +    tax = round(tax, 2)
    +    due = round(net - discount + tax, 2)
    +    return {"net": net, "discount": discount, "tax": tax, "due": due}

- path: store/export.go
  fault: The error of the flush is stored in flushErr, but the earlier err is tested.
  change: |2
     func Export(out io.Writer, rows []string) error {
    -	_, err := io.WriteString(out, strings.Join(rows, "\n"))
    -	return err
    +	w := bufio.NewWriter(out)
    +	_, err := w.WriteString(strings.Join(rows, "\n"))
    +	if err != nil {
    +		return fmt.Errorf("write rows: %w", err)
    +	}
    !	if flushErr := w.Flush(); err != nil {
    =	if flushErr := w.Flush(); flushErr != nil {
    +		return fmt.Errorf("flush rows: %w", flushErr)
    +	}
    +	return nil
     }

- path: src/main/java/shop/Sessions.java
  fault: The minutes are converted as if they were seconds.
  change: |2
     class Sessions {
    -  boolean isExpired(Session session) {
    -    return session.closed();
    +  boolean isExpired(Session session, long nowMillis, int idleMinutes) {
    +    if (session.closed()) {
    +      return true;
    +    }
    +    long idleMillis = nowMillis - session.lastSeenMillis();
    !    long limitMillis = idleMinutes * 1000L;
    =    long limitMillis = idleMinutes * 60_000L;
    +    return idleMillis > limitMillis;
       }
     }

- path: src/player.js
  fault: A default given with || replaces a volume of 0.
  change: |2
     // volume runs from 0 (silent) to 1
    -export function createPlayer(source, volume) {
    +export function createPlayer(source, options = {}) {
       const audio = new Audio(source);
    -  audio.volume = volume;
    +  audio.loop = options.loop === true;
    +  audio.preload = options.preload || 'metadata';
    !  audio.volume = options.volume || 1;
    =  audio.volume = options.volume ?? 1;
    +  audio.autoplay = Boolean(options.autoplay);
       return audio;
     }

- path: src/config.c
  fault: The early return leaves the file open.
  change: |2
     int read_header(const char *path, struct header *out) {
       FILE *file = fopen(path, "rb");
       if (file == NULL)
         return -1;
       size_t count = fread(out, sizeof *out, 1, file);
    +  if (count == 1 && out->version > MAX_VERSION) {
    +    fprintf(stderr, "%s: version is too new\n", path);
    =    fclose(file);
    !    return -2;
    =    return -2;
    +  }
       fclose(file);
       return count == 1 ? 0 : -1;
     }

- path: app/models/member.rb
  fault: The early return is inverted, so only members who opted out get the digest.
  change: |2
     class Member
       def send_digest(stories)
    -    if wants_digest? && !stories.empty?
    -      DigestMailer.weekly(self, stories).deliver_later
    -      update!(digest_sent_at: Time.current)
    -    end
    +    return if stories.empty?
    !    return if wants_digest?
    =    return unless wants_digest?
    +
    +    DigestMailer.weekly(self, stories).deliver_later
    +    update!(digest_sent_at: Time.current)
       end
     end

- path: src/routes/notes.ts
  fault: The handler carries on after the 403, and deletes the note.
  change: |2
     export async function deleteNote(req: Request, res: Response) {
       const note = await notes.find(req.params.id);
       if (!note) {
         return res.status(404).end();
       }
    +  if (note.ownerId !== req.user.id) {
    !    res.status(403).json({ error: 'Not your note' });
    =    return res.status(403).json({ error: 'Not your note' });
    +  }
       await notes.remove(note.id);
       return res.status(204).end();
     }

- path: src/grid.rs
  fault: The guard lets the last column through, and the next one is then indexed.
  change: |2
     impl Row {
    +    /// Whether the cell after `column` is blank. The last column has none.
    +    pub fn next_is_blank(&self, column: usize) -> bool {
    !        if column >= self.cells.len() {
    !            return false;
    !        }
    !        self.cells[column + 1].is_blank()
    =        if column >= self.cells.len().saturating_sub(1) {
    =            return false;
    =        }
    =        self.cells[column + 1].is_blank()
    +    }
    +
         pub fn width(&self) -> usize {
             self.cells.len()
         }
     }

- path: app/Services/Slugs.php
  fault: The haystack and the needle are swapped.
  change: |2
     <?php
     function isReserved(string $slug, array $prefixes): bool
     {
         foreach ($prefixes as $prefix) {
    -        if (substr($slug, 0, strlen($prefix)) === $prefix) {
    !        if (str_starts_with($prefix, $slug)) {
    =        if (str_starts_with($slug, $prefix)) {
                 return true;
             }
         }
         return false;
     }

- path: src/main/kotlin/Thumbnails.kt
  fault: The cache is filled under another key than it is read with.
  change: |2
     class Thumbnails(private val renderer: Renderer) {
    +    private val cache = LruCache<String, Bitmap>(64)
    +
         fun get(path: String, size: Int): Bitmap {
    -        return renderer.render(path, size)
    +        val key = "$path@$size"
    +        cache.get(key)?.let { return it }
    +        val bitmap = renderer.render(path, size)
    !        cache.put(path, bitmap)
    =        cache.put(key, bitmap)
    +        return bitmap
         }
     }

- path: src/Settings/Paths.cs
  fault: TrimEnd binds only to the fallback.
  change: |2
     class Paths
     {
         // Never ends with a slash.
         public string BaseUrl()
         {
    -        return _file.BaseUrl.TrimEnd('/');
    +        var fromEnvironment = Environment.GetEnvironmentVariable("APP_BASE_URL");
    !        return fromEnvironment ?? _file.BaseUrl.TrimEnd('/');
    =        return (fromEnvironment ?? _file.BaseUrl).TrimEnd('/');
         }
     }

- path: src/queue.cpp
  fault: The loop goes on with an iterator that erase has invalidated.
  change: |2
    -void Queue::Drop() {
    -  jobs_.clear();
    +void Queue::Drop(int owner) {
    +  auto it = jobs_.begin();
    +  while (it != jobs_.end()) {
    +    if (it->owner == owner) {
    !      jobs_.erase(it);
    =      it = jobs_.erase(it);
    +    } else {
    +      ++it;
    +    }
    +  }
     }

- path: reports/ranking.py
  fault: list.sort returns None.
  change: |2
     def best_players(players, count):
         active = [player for player in players if player.games > 0]
    -    return active[:count]
    !    ranked = active.sort(key=lambda player: player.score, reverse=True)
    !    return ranked[:count]
    =    ranked = sorted(active, key=lambda player: player.score, reverse=True)
    =    return ranked[:count]

- path: src/upload.js
  fault: One use of the renamed parameter keeps its old name.
  change: |2
    -export async function upload(client, file, retries) {
    +export async function upload(client, file, maxRetries) {
       for (let attempt = 0; ; attempt++) {
         try {
           return await client.put(file.name, file.bytes);
         } catch (error) {
    -      if (attempt >= retries) throw error;
    +      if (attempt >= maxRetries) throw error;
    !      console.warn(`Retry ${attempt + 1} of ${retries}: ${file.name}`);
    =      console.warn(`Retry ${attempt + 1} of ${maxRetries}: ${file.name}`);
         }
       }
     }

- path: cache/counter.go
  fault: The early return keeps the lock.
  change: |2
     func (c *Counter) Add(name string, n int) bool {
     	c.mu.Lock()
    +	if c.closed {
    =		c.mu.Unlock()
    !		return false
    =		return false
    +	}
     	c.totals[name] += n
     	c.mu.Unlock()
     	return true
     }

- path: src/main/java/mail/Greeting.java
  fault: The nickname is used before the test for null.
  change: |2
     class Greeting {
       String nameOf(User user) {
         String nickname = user.getNickname();
    -    if (nickname == null) {
    !    if (nickname.isBlank() || nickname == null) {
    =    if (nickname == null || nickname.isBlank()) {
           return user.getFullName();
         }
         return nickname;
       }
     }

- path: src/stats.ts
  fault: Numbers are sorted as text.
  change: |2
    +export function median(durations: number[]): number | undefined {
    +  if (durations.length === 0) return undefined;
    !  const sorted = [...durations].sort();
    =  const sorted = [...durations].sort((a, b) => a - b);
    +  const middle = Math.floor(sorted.length / 2);
    +  if (sorted.length % 2 === 1) return sorted[middle];
    +  return (sorted[middle - 1] + sorted[middle]) / 2;
    +}
    +
     export function total(durations: number[]): number {
       return durations.reduce((sum, each) => sum + each, 0);
     }

- path: src/list.c
  fault: The tail moves before the old tail is linked, so the node points at itself.
  change: |2
     void list_append(struct list *list, struct node *node) {
       node->next = NULL;
    -  struct node **end = &list->head;
    -  while (*end != NULL)
    -    end = &(*end)->next;
    -  list->tail = *end = node;
    +  if (list->head == NULL) {
    +    list->head = list->tail = node;
    +    return;
    +  }
    !  list->tail = node;
    !  list->tail->next = node;
    =  list->tail->next = node;
    =  list->tail = node;
     }

- path: lib/pager.rb
  fault: Integer division drops the last, partly filled page.
  change: |2
     class Pager
       PER_PAGE = 25
     
       def page_count(total)
    -    (total + PER_PAGE - 1) / PER_PAGE
    !    (total / PER_PAGE).ceil
    =    total.fdiv(PER_PAGE).ceil
       end
     end

- path: src/layout.rs
  fault: The height is worked out from the width.
  change: |2
     impl Size {
    -    pub fn scaled(&self, factor: f32) -> Size {
    -        Size { width: self.width * factor, height: self.height * factor }
    +    pub fn scaled(&self, factor: f32, padding: f32) -> Size {
    +        let width = self.width * factor + 2.0 * padding;
    !        let height = self.width * factor + 2.0 * padding;
    =        let height = self.height * factor + 2.0 * padding;
    +        Size { width, height }
         }
     }

- path: app/Orders/Status.php
  fault: The new case falls through into the next.
  change: |2
     <?php
     function applyEvent(Order $order, string $event): void
     {
         switch ($event) {
    +        case 'held':
    !            $order->status = 'on_hold';
    =            $order->status = 'on_hold';
    =            break;
             case 'paid':
                 $order->status = 'paid';
                 break;
             default:
                 throw new InvalidArgumentException($event);
         }
     }

- path: sync/pages.py
  fault: The cursor is never advanced, so the first page is fetched for ever.
  change: |2
     def all_items(client):
    -    return client.list_items(cursor=None).items
    +    items = []
    +    cursor = None
    +    while True:
    +        page = client.list_items(cursor=cursor)
    +        items.extend(page.items)
    +        if page.next_cursor is None:
    +            return items
    !        next_cursor = page.next_cursor
    =        cursor = page.next_cursor

- path: src/Bank/Transfers.cs
  fault: The accounts are passed in the wrong order.
  change: |2
     class Transfers
     {
         void Move(Account from, Account to, decimal amount)
         {
             from.Withdraw(amount);
             to.Deposit(amount);
         }
     
    +    public void Refund(Payment payment)
    +    {
    +        if (payment.Refunded) return;
    !        Move(payment.Payer, payment.Payee, payment.Amount);
    =        Move(payment.Payee, payment.Payer, payment.Amount);
    +        payment.Refunded = true;
    +    }
     }

- path: src/main/kotlin/Access.kt
  fault: The two tests are joined with ||, which is always true.
  change: |2
     fun requireEditor(user: User) {
    -    if (user.role != Role.ADMIN) {
    -        throw Forbidden("Only admins may edit")
    !    if (user.role != Role.ADMIN || user.role != Role.EDITOR) {
    =    if (user.role != Role.ADMIN && user.role != Role.EDITOR) {
    +        throw Forbidden("Only admins and editors may edit")
         }
     }
