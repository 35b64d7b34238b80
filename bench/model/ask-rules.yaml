# Ten `ask:` rules for thresholds.ts. `examples` set each threshold, and `unseen` snippets test it.

- id: team/no-timeout
  languages: [python]
  triggers: [{ pattern: 'requests\.' }]
  ask: Is this request made without a timeout?
  examples:
    bad:
      - |
        def load(url):
            return requests.get(url).json()
      - |
        def send(url, body):
            requests.post(url, json=body, headers=HEADERS)
      - |
        def drop(item):
            reply = requests.delete(item.url, auth=AUTH)
            return reply.ok
    good:
      - |
        def status(url):
            return requests.get(url, timeout=5).status_code
      - |
        def notify(hook, text):
            requests.post(hook, json={'text': text}, timeout=(3, 10))
      - |
        def rename(item, name):
            reply = requests.patch(item.url, data=name, timeout=LIMIT)
            return reply.ok
  unseen:
    bad:
      - |
        def ping(host):
            return requests.head(host, allow_redirects=True).status_code
      - |
        def save(url, data):
            requests.put(url, data=data)
      - |
        def search(term):
            page = requests.get(SEARCH, params={'q': term})
            return page.text
    good:
      - |
        def feed(url):
            return requests.get(url, headers=HEADERS, timeout=30).text
      - |
        def upload(url, file):
            requests.put(url, data=file, timeout=settings.WAIT)
      - |
        def probe(host):
            reply = requests.head(host, timeout=1.5)
            return reply.headers

- id: team/personal-log
  languages: [javascript]
  triggers: [{ pattern: 'log\.info' }]
  ask: Does this line write personal data to the log?
  examples:
    bad:
      - |
        function signUp(user) {
          log.info(`New user ${user.email}`);
        }
      - |
        function call(contact) {
          log.info('Calling', contact.phoneNumber);
        }
      - |
        function ship(order) {
          log.info({ street: order.customer.homeAddress });
        }
    good:
      - |
        function start(server) {
          log.info(`Listening on ${server.port}`);
        }
      - |
        function sweep(cache) {
          log.info('Evicted', cache.expiredCount);
        }
      - |
        function finish(job) {
          log.info({ seconds: job.duration });
        }
  unseen:
    bad:
      - |
        function admit(patient) {
          log.info(`Born ${patient.dateOfBirth}`);
        }
      - |
        function pay(card) {
          log.info('Charging', card.holderName, card.number);
        }
      - |
        function board(person) {
          log.info({ passport: person.passportNumber });
        }
    good:
      - |
        function migrate(step) {
          log.info(`Schema version ${step.version}`);
        }
      - |
        function drain(queue) {
          log.info('Queue length', queue.length);
        }
      - |
        function importUsers(users) {
          log.info({ imported: users.length });
        }

- id: team/swallowed-error
  languages: [java]
  triggers: [{ pattern: 'catch' }]
  ask: Does this catch block ignore the exception?
  examples:
    bad:
      - |
        void save() {
          try {
            store.write();
          } catch (IOException e) {
          }
        }
      - |
        int port() {
          try {
            return parse(text);
          } catch (Exception e) {
            return 0;
          }
        }
      - |
        void sync() {
          try {
            client.push();
          } catch (TimeoutException e) {
            return;
          }
        }
    good:
      - |
        void load() {
          try {
            store.read();
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        }
      - |
        void tick() {
          try {
            task.run();
          } catch (Exception e) {
            log.error("Task failed", e);
          }
        }
      - |
        void fetch() {
          try {
            client.pull();
          } catch (TimeoutException e) {
            future.completeExceptionally(e);
          }
        }
  unseen:
    bad:
      - |
        void close() {
          try {
            socket.close();
          } catch (IOException e) {
          }
        }
      - |
        User find() {
          try {
            return dao.load(id);
          } catch (SQLException e) {
            return null;
          }
        }
      - |
        boolean send() {
          try {
            mailer.send(mail);
          } catch (MailException e) {
          }
          return true;
        }
    good:
      - |
        void open() {
          try {
            socket.connect();
          } catch (IOException e) {
            log.warn("No connection", e);
          }
        }
      - |
        User get() {
          try {
            return dao.load(id);
          } catch (SQLException e) {
            throw new StoreException(e);
          }
        }
      - |
        void post() {
          try {
            mailer.send(mail);
          } catch (MailException e) {
            errors.report(e);
          }
        }

- id: team/float-money
  languages: [go]
  triggers: [{ pattern: 'float64' }]
  ask: Does this line keep an amount of money in a floating-point number?
  examples:
    bad:
      - |
        type Item struct {
        	Price float64
        }
      - |
        func Refund(dollars float64) {
        	bank.Send(dollars)
        }
      - |
        type Account struct {
        	Balance float64
        }
    good:
      - |
        type Place struct {
        	Latitude float64
        }
      - |
        func Rotate(radians float64) {
        	shape.Turn(radians)
        }
      - |
        type Reading struct {
        	Celsius float64
        }
  unseen:
    bad:
      - |
        type Employee struct {
        	Salary float64
        }
      - |
        func Charge(fee float64) {
        	card.Debit(fee)
        }
      - |
        type Invoice struct {
        	TotalEuros float64
        }
    good:
      - |
        type Parcel struct {
        	Kilograms float64
        }
      - |
        func Fade(opacity float64) {
        	layer.Blend(opacity)
        }
      - |
        type Host struct {
        	LoadAverage float64
        }

- id: team/unbounded-delete
  languages: [python]
  triggers: [{ pattern: 'execute\(' }]
  ask: Does this statement affect every row of its table?
  examples:
    bad:
      - |
        db.execute('DELETE FROM orders')
      - |
        db.execute('UPDATE users SET active = 0')
      - |
        cursor.execute('UPDATE items SET price = ?', [price])
    good:
      - |
        db.execute('DELETE FROM carts WHERE id = ?', [cart])
      - |
        db.execute('UPDATE users SET name = ? WHERE id = ?', [name, user])
      - |
        cursor.execute('DELETE FROM tokens WHERE expires < ?', [now])
  unseen:
    bad:
      - |
        cursor.execute('DELETE FROM sessions')
      - |
        db.execute('UPDATE posts SET author = ?', [name])
      - |
        db.execute('UPDATE jobs SET state = 1, tries = 0')
    good:
      - |
        cursor.execute('DELETE FROM sessions WHERE user = ?', [user])
      - |
        db.execute('UPDATE posts SET draft = 0 WHERE slug = ?', [slug])
      - |
        db.execute('UPDATE jobs SET state = 2 WHERE id = 7')

- id: team/vague-error
  languages: [typescript]
  triggers: [{ pattern: 'new Error' }]
  ask: Is this error message too vague to tell the user what went wrong?
  examples:
    bad:
      - |
        throw new Error('Failed');
      - |
        throw new Error('Something went wrong');
      - |
        throw new Error('Invalid');
    good:
      - |
        throw new Error(`The port must be between 1 and 65535, not ${port}`);
      - |
        throw new Error('The password needs at least 12 characters');
      - |
        throw new Error(`${path} does not exist. Run init first`);
  unseen:
    bad:
      - |
        throw new Error('Oops');
      - |
        throw new Error('Bad input');
      - |
        throw new Error('An error occurred');
    good:
      - |
        throw new Error('The end date is before the start date');
      - |
        throw new Error(`The upload is ${size} MB, and the limit is 10 MB`);
      - |
        throw new Error('Set DATABASE_URL before starting the server');

- id: team/query-in-loop
  languages: [ruby]
  triggers: [{ pattern: '\.find\(' }]
  ask: Is this database query made inside a loop?
  examples:
    bad:
      - |
        def names(ids)
          ids.map do |id|
            User.find(id).name
          end
        end
      - |
        def ship(lines)
          lines.each do |line|
            Product.find(line.product_id).reserve
          end
        end
      - |
        def drain(queue)
          while queue.any?
            Job.find(queue.pop).run
          end
        end
    good:
      - |
        def name(id)
          User.find(id).name
        end
      - |
        def ship(id)
          order = Order.find(id)
          order.lines.each(&:reserve)
        end
      - |
        def titles(ids)
          posts = Post.find(ids)
          posts.map(&:title)
        end
  unseen:
    bad:
      - |
        def notify(rows)
          for row in rows
            Account.find(row.id).ping
          end
        end
      - |
        def paid(ids)
          ids.select do |id|
            Invoice.find(id).paid?
          end
        end
      - |
        def tag(posts)
          posts.each do |post|
            post.author = Author.find(post.author_id)
          end
        end
    good:
      - |
        def close(id)
          Ticket.find(id).close!
        end
      - |
        def greet(id, words)
          user = User.find(id)
          words.each do |word|
            user.say(word)
          end
        end
      - |
        def total(id)
          cart = Cart.find(id)
          cart.sum
        end

- id: team/destructive-get
  languages: [javascript]
  triggers: [{ pattern: 'app\.get' }]
  ask: Does this GET handler change stored data?
  examples:
    bad:
      - |
        app.get('/posts/:id/remove', async (req, res) => {
          await posts.delete(req.params.id);
          res.end();
        });
      - |
        app.get('/subscribe', async (req, res) => {
          await members.insert(req.query);
          res.end();
        });
      - |
        app.get('/rename', async (req, res) => {
          await users.update(req.query.id, req.query.name);
          res.end();
        });
    good:
      - |
        app.get('/posts/:id', async (req, res) => {
          res.json(await posts.find(req.params.id));
        });
      - |
        app.get('/health', (req, res) => {
          res.send('ok');
        });
      - |
        app.get('/members', async (req, res) => {
          const all = await members.list();
          res.json(all);
        });
  unseen:
    bad:
      - |
        app.get('/reset', async (req, res) => {
          await scores.clear();
          res.end();
        });
      - |
        app.get('/buy', async (req, res) => {
          await orders.create(req.query.item);
          res.end();
        });
      - |
        app.get('/theme', async (req, res) => {
          await settings.save(req.query);
          res.end();
        });
    good:
      - |
        app.get('/scores', async (req, res) => {
          res.json(await scores.top(10));
        });
      - |
        app.get('/orders/count', async (req, res) => {
          const count = await orders.count();
          res.json({ count });
        });
      - |
        app.get('/about', (req, res) => {
          res.render('about');
        });

- id: team/guessable-secret
  languages: [python]
  triggers: [{ pattern: 'random\.' }]
  ask: Is this random value used for something that must be hard to guess?
  examples:
    bad:
      - |
        def reset_token():
            return random.getrandbits(64)
      - |
        def send_login_code(user):
            code = random.randint(100000, 999999)
            sms(user, code)
      - |
        def new_session(user):
            user.session_id = random.randbytes(16)
    good:
      - |
        def wait():
            sleep(1 + random.random())
      - |
        def tip_of_the_day():
            return random.choice(TIPS)
      - |
        def place(star):
            star.x = random.uniform(0, WIDTH)
  unseen:
    bad:
      - |
        def temporary_password():
            return ''.join(random.choices(LETTERS, k=10))
      - |
        def create_api_key(team):
            team.api_key = random.getrandbits(128)
      - |
        def issue_pin(card):
            card.pin = random.randrange(10000)
    good:
      - |
        def shuffle_songs(playlist):
            random.shuffle(playlist)
      - |
        def avatar_colour():
            return random.choice(COLOURS)
      - |
        def add_noise(pixel):
            return pixel + random.gauss(0, 2)

- id: team/untranslated-text
  languages: [javascript]
  triggers: [{ pattern: 'showToast' }]
  ask: Is the text that is shown hard-coded rather than translated?
  examples:
    bad:
      - |
        showToast('Your changes were saved');
      - |
        showToast(`Deleted ${count} files`);
      - |
        showToast('Connection lost', { sticky: true });
    good:
      - |
        showToast(t('profile.saved'));
      - |
        showToast(i18n.translate('files.deleted', { count }));
      - |
        showToast(t('network.lost'), { sticky: true });
  unseen:
    bad:
      - |
        showToast('Welcome back!');
      - |
        showToast('Hello, ' + user.name);
      - |
        showToast('Upload failed', { kind: 'error' });
    good:
      - |
        showToast(t('home.welcome'));
      - |
        showToast(translate('greeting', { name: user.name }));
      - |
        showToast(i18n.t('upload.failed'), { kind: 'error' });
