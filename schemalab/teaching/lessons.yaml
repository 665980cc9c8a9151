# Each example's rule, and its words in Traditional Chinese. The English title, notes and things to try are in its file.

temperature:
  rule: A valid call is not always a right one, so say exactly what a tool takes and when to use it.
  zh-Hant:
    title: 模糊與精確的溫度工具
    rule: 通過驗證不代表正確，所以要寫清楚工具接受什麼、何時該用。
    notes: 同樣兩個工具，寫法有兩種：一種只有幾個模糊的字，另一種有型別、列舉和使用時機。這個例子一次改了很多地方，其餘課程則一次只改一處。模糊的 schema 幾乎什麼都接受，連 5 英里都能當成溫度，所以請比較有效的呼叫數和通過的案例數。bad 沒有 operation 參數，因此表格案例只要求它選對工具並給對資料列。同一組權重在 Ollama 上沒有明確差異，而且 good 的無效呼叫比 bad 多，只看驗證會得到相反的排名。案例由模型標註。
    try_next:
      - 拿掉 good 裡 unit 的 enum，看看模型會送出哪些寫法。
      - 加入第三個類似的工具，例如 convert_length，看看英里的請求會去哪裡。
      - 從 value 的描述中刪掉範例值 -3.5，再比較參數。

describing:
  rule: A description should say when to use the tool, and not only what it does.
  zh-Hant:
    title: 寫出何時該用
    rule: 描述不只要寫工具做什麼，還要寫何時該用它。
    notes: 唯一的改動是多一句話，說明哪些問題該查 wiki。案例只檢查選了哪個工具。其中 15 個該查網路，所以全部丟給 wiki 也不會贏。內建模型不太理會這類句子，另外試過的六種設計也一樣，請改用更大的模型。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 問問發薪日，看這句話讓 search_wiki 的機率變了多少。
      - 在 bad 把 search_wiki 改名為 search_company_handbook。
      - 選一個更大的模型，到 Compare 頁面執行所有案例。

constrained:
  rule: Give a number a type and a fixed set an enum, since a description is only advice.
  zh-Hant:
    title: 型別與列舉
    rule: 數字要給型別，固定選項要給 enum，因為描述只是建議。
    notes: 兩個版本都用文字列出杯型。good 另外把 size 設為 enum、quantity 設為整數。兩邊都必須送出三種杯型之一和阿拉伯數字；文字 "2" 視同 2。內建引擎會強制參數符合 schema，Ollama 不會，可以比較兩者。被強制的呼叫一定有效，卻可能是錯的：菜單上沒有的杯型會變成菜單上有的。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 點一杯菜單上沒有的杯型，看 enum 逼出哪個值，以及模型有多確定。
      - 只給 bad 加上 enum，或只改成整數。
      - 把同一個提示分別送給內建模型和 Ollama。

names:
  rule: Name a tool for what it does, because the model reads the name first.
  zh-Hant:
    title: 看得懂的名稱
    rule: 工具要依用途命名，因為模型先看名稱。
    notes: 四個工具的描述和參數兩邊完全相同，只有名稱不同，案例也只檢查選了哪個工具。每個案例對兩個版本要求同一個工具，只是名稱各用各的。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 只把 process_order 改名為 cancel_order，再要求取消訂單。
      - 對調 good 的兩個名稱，看模型跟著名稱還是描述走。
      - 把 order_action 移到清單最後。

fields:
  rule: Give each fact a field of its own, and not a string with a syntax.
  zh-Hant:
    title: 用欄位，不用自由文字
    rule: 每項資訊各給一個欄位，不要塞進一個自訂語法的字串。
    notes: 兩個版本都必須用程式讀得懂的形式傳出同樣三項資訊：服務、等級和日期。每個提示都直接寫出這三項，不需要推算。bad 在描述裡說明了語法，三組值不論順序或分隔符號都算通過。錄製的回覆裡它一次也沒照語法寫；即使不計形式，50 次裡也只有 22 次三項俱全。提示共有十種句型，各代入五組值。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 讀讀 filter 字串，數數看解析器得支援幾種語法。
      - 在 bad 的描述裡加上一個完整的 filter 範例。
      - 給 filter 加上 pattern：內建引擎會強制遵守，Ollama 會把它丟掉。

database:
  rule: Make one tool for each job, so that each can require just what it needs.
  zh-Hant:
    title: 一個工具做一件事
    rule: 每件事各做一個工具，才能只要求它真正需要的參數。
    notes: 兩個版本提供同樣三件事，參數也相同。全部合成一個工具時，因為各個動作需要的參數不同，只能把它們都設為選填。兩邊都必須選對要做的事，並給出對應的值。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 在 action 的描述裡寫明每個動作需要哪些參數。
      - 把 manage_database 的參數全部設為必填，看模型會填什麼。
      - 在 Tools 頁面把 set_stock 標為高風險。只有一個工具時，連查詢也得先核准。

lookalikes:
  rule: When two tools look alike, say in each what it holds and what belongs to the other.
  zh-Hant:
    title: 長得很像的工具
    rule: 兩個工具很像時，要各自寫明它有什麼，以及什麼該交給另一個。
    notes: 兩邊的名稱都幾乎一樣，只改了描述，案例也只檢查選了哪個工具。兩個工具各佔一半案例，所以永遠選同一個也能通過一半。混淆矩陣會顯示錯誤偏向哪一邊。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 對調兩個工具的順序，看模型的選擇會不會跟著變。
      - 刪掉以 Not for 開頭的那兩句。
      - 改成把工具命名為 search_help 和 search_contracts。

required:
  rule: Require only what users always say, or the model will make the rest up.
  zh-Hant:
    title: 只要求一定有的資訊
    rule: 只把使用者一定會說的設為必填，否則模型會自己編。
    notes: 唯一的改動是 time_zone 是否必填，案例也只檢查這個參數。40 個案例沒有提到時區，填任何時區都是猜的，可能讓行程差上好幾個小時；省略、留白、local、none 或 not specified 都算通過。另外 10 個案例指定了時區，必須照樣傳出，這正是選填欄位可能吃虧的地方。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 看看 bad 送出哪些時區，以及模型有多確定。
      - 保留 time_zone 必填，但在描述裡說明沒指定時就填 local。
      - 在提示裡指定時區，看 good 會不會傳出去。

examples:
  rule: Show a format with a few examples, and do not only name it.
  zh-Hant:
    title: 給個範例
    rule: 格式不要只寫名稱，要用幾個範例示範。
    notes: 兩個版本都寫了格式。good 另外加上三個範例，沒有案例與它們重複；對本機模型來說，範例會附在描述裡。案例只檢查時間長度，有沒有補零都可以，也不需要換算。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 在 Tools 頁面只留下第一個範例，再要求以秒或小時計時。
      - 要求計時但不說多久，看模型會不會照抄範例。
      - 把 duration 換成三個整數：時、分、秒。

fewer:
  rule: Offer only the tools that the job needs, since each extra one is a wrong turn.
  zh-Hant:
    title: 少給幾個工具
    rule: 只提供這項工作需要的工具，多一個就多一條岔路。
    notes: 兩個版本都註冊了同樣十二個工具，good 只公開其中三個。案例只檢查選了哪個工具。每個案例需要的都是這三個之一，所以量到的是另外九個的代價，而不是需要被隱藏的工具時的損失。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 要求設定提醒，看 good 少了那個工具會怎麼做。
      - 在 Tools 頁面重新公開 send_message。
      - 在 All checks 比較一次呼叫用掉的 token 數。

errors:
  rule: An error should tell the model how to put the call right.
  zh-Hant:
    title: 會指路的錯誤訊息
    rule: 錯誤訊息要告訴模型怎麼把呼叫改對。
    notes: schema 沒有提到訂單編號以 ORD- 開頭，所以兩邊的第一次呼叫都會失敗。唯一的改動是在錯誤裡加上重試提示。第二次呼叫的編號正確才算通過。內建模型遇到任何錯誤都只會道歉，不會再呼叫，請改用更大的模型。提示共有十種句型，各代入五個編號。案例由模型標註，是設計定案後另外新寫的。
    try_next:
      - 選一個更大的模型，送出提示，再讀它的第二步。
      - 接著說「再試一次」，看模型會不會用上提示。
      - 在描述裡寫明編號的格式，就不需要重試了。
